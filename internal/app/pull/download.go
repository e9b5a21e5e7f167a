package pull

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"limeric/internal/base/atomicfile"
	"limeric/internal/nn/pretrained"
)

// stallTime is how long the hub may stay silent. It is a variable for tests.
var stallTime = time.Minute

var errStalled = errors.New("the connection has stalled")

// download fills a folder with the source's files, each of which has its name only once it is checked.
func (j *Job) download(ctx context.Context, source pretrained.Source, folder string) error {
	hub, err := url.Parse(j.Endpoint)
	if err != nil || hub.Scheme != "http" && hub.Scheme != "https" || hub.Host == "" {
		return errors.New(`HF_ENDPOINT is no web address, such as "https://huggingface.co"`)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var done, total int64
	for _, file := range source.Files {
		total += file.Size
	}
	j.Say(fmt.Sprintf("downloading %s (%d MB) from %s", source.Name, total/1e6, hub.Host))
	for _, file := range source.Files {
		t := &transfer{File: file, address: hub.JoinPath(source.Name, "resolve", source.Revision, file.Name)}
		t.progress = func(have int64) { j.Progress(done+have, total) }
		if err := t.run(ctx, filepath.Join(folder, file.Name)); err != nil {
			return err
		}
		done += file.Size
	}
	return nil
}

// transfer is the download of one file.
type transfer struct {
	pretrained.File
	address  *url.URL
	progress func(have int64)

	draft *atomicfile.Draft
	have  int64
}

func (t *transfer) run(ctx context.Context, path string) (err error) {
	if checkFile(t.File, path) == nil {
		return nil
	}
	if t.draft, err = atomicfile.OpenDraft(path); err != nil {
		return err
	}
	defer t.draft.Close()
	// A connection that breaks is opened again for as long as each gets further than any before.
	t.have = t.draft.Size()
	for furthest := t.have; t.have < t.Size; furthest = t.have {
		err := t.fetch(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if t.have <= furthest && t.have < t.Size {
			return fmt.Errorf("cannot download %s: %w; the same command goes on from where it stopped",
				t.address.Redacted(), err)
		}
	}
	if err := check(t.File, t.address.Redacted(), io.NewSectionReader(t.draft, 0, t.have)); err != nil {
		return errors.Join(fmt.Errorf("%w: what was downloaded of it is dropped", err), t.draft.Truncate(0))
	}
	return t.draft.Commit()
}

// fetch asks for the rest of the file. It returns an error unless it gets all of that.
func (t *transfer) fetch(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stall := time.AfterFunc(stallTime, func() { cancel(errStalled) })
	defer stall.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, t.address.String(), nil)
	if err != nil {
		return err
	}
	request.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.have))
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err // The rest repeats an address, which after a redirection is signed.
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // It knows no ranges.
		t.have = 0
	default:
		return fmt.Errorf("the hub answers %s", response.Status)
	}
	for buffer := make([]byte, 1<<18); t.have < t.Size; {
		t.progress(t.have)
		stall.Reset(stallTime)
		n, err := response.Body.Read(buffer[:min(int64(len(buffer)), t.Size-t.have)])
		if err := t.draft.WriteAt(buffer[:n], t.have); err != nil {
			return err
		}
		if t.have += int64(n); errors.Is(err, io.EOF) && t.have < t.Size {
			// It ended of its own accord, so it is another file, such as a page that asks for a password.
			err, t.have = fmt.Errorf("the hub has only %d of its %d bytes", t.have, t.Size), 0
			return errors.Join(err, t.draft.Truncate(0))
		} else if err != nil && t.have < t.Size {
			return err
		}
	}
	return nil
}
