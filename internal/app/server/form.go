package server

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"

	"limeric/internal/app/jsonapi"
	"limeric/internal/format/fault"
)

// requestIn takes any body for JSON but a form with a file, since "curl -d" and others name no true type.
func requestIn(body []byte, mediaType string) (request jsonapi.Request, _ error) {
	kind, parameters, _ := mime.ParseMediaType(mediaType) // One that is wrong names no form.
	if kind != "multipart/form-data" {
		return jsonapi.Request{Object: body}, nil
	}
	malformed := func(format string, args ...any) (jsonapi.Request, error) {
		return request, refusal{http.StatusBadRequest, fault.Malformed, fmt.Sprintf(format, args...)}
	}
	// ReadForm would put parts in temporary files.
	form, file := multipart.NewReader(bytes.NewReader(body), parameters["boundary"]), &jsonapi.File{}
	for {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // One that is wrapped is a form that is cut short.
			break
		}
		var value []byte
		if err == nil {
			value, err = io.ReadAll(part)
		}
		if err != nil {
			return malformed("the form is cut short, or is not parted by the boundary that its Content-Type names")
		}
		switch name := part.FormName(); {
		case name == "file" && file.Content == nil:
			file.Name, file.Content = cmp.Or(part.FileName(), name), value
		case name == "options" && file.Options == nil:
			file.Options = value
		default:
			return malformed(`a form has one "file", and may have "options", but this one also has %q`, name)
		}
	}
	if file.Content == nil {
		return malformed(`the form has no "file"`)
	}
	return jsonapi.Request{File: file}, nil
}
