package batch

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"iter"
	"os"

	"limeric/internal/base/atomicfile"
)

// Partial is an output that an interrupted run leaves for the next to go on with.
//
// Its bytes so far are in NAME.partial. A hidden journal beside it has a line for
// the run's settings, and then one for each document, with a checksum of that line
// and the document's bytes. Neither file is trusted beyond the first line that
// fails, so a run may die at any point. One run at a time can have it open.
type Partial struct {
	file    *atomicfile.Draft
	journal *os.File
	header  string
	// end is where the documents that this run has kept or added end.
	end position
	// begun counts the bytes of a document that Write has put beyond end, and sum is their checksum.
	begun int64
	sum   uint32
	// earlier tells that a run before this one left documents, and stale that its
	// settings were others.
	earlier, stale bool
	// cut tells that what lay beyond end has been dropped, which waits until this
	// run has something to put there.
	cut, closed bool
}

// position is a length of each file.
type position struct{ file, journal int64 }

// Record is one document of a partial output.
type Record struct {
	// Input is the digest of the document as it was read.
	Input Digest `json:"input"`
	// Failure is the message of a document that failed.
	Failure string `json:"failure,omitempty"`
	// State is what the writer needs to go on after it.
	State json.RawMessage `json:"state,omitempty"`
	// Data is its bytes in the output.
	Data []byte `json:"-"`
	end  position
}

// journalLine is a record as the journal has it.
type journalLine struct {
	Record
	Length int64 `json:"length"`
}

// OpenPartial opens the partial output for path, or starts one. Records that were
// made under other settings are never offered.
func OpenPartial(path string, settings Digest) (*Partial, error) {
	journal, err := atomicfile.Lock(path)
	if err != nil {
		return nil, err
	}
	p := &Partial{journal: journal, header: fmt.Sprintf("limeric journal %s\n", settings)}
	if p.file, err = atomicfile.OpenDraft(path); err != nil {
		release(journal)
		return nil, err
	}
	start := make([]byte, len(p.header)+1)
	n, _ := p.journal.ReadAt(start, 0) // A journal that cannot be read has no records.
	p.earlier = n == len(start)
	p.stale = p.earlier && !bytes.HasPrefix(start, []byte(p.header))
	return p, nil
}

// Lock is for one who writes path with no Partial. It fails while another run is writing
// there, and keeps others out until unlock. An interrupted run's files stay as they are.
func Lock(path string) (unlock func(), err error) {
	if atomicfile.DraftName(path) == "" {
		return func() {}, nil
	}
	journal, err := atomicfile.Lock(path)
	if err != nil {
		return nil, err
	}
	return func() { release(journal) }, nil
}

// release closes a journal, and removes it if it is empty.
func release(journal *os.File) {
	if info, err := journal.Stat(); err == nil && info.Size() == 0 {
		atomicfile.RemoveLocked(journal)
	} else {
		journal.Close()
	}
}

// Name is the path of the partial file.
func (p *Partial) Name() string { return p.file.Name() }

// Earlier reports whether a run before this one left documents, and whether its
// settings were the same.
func (p *Partial) Earlier() (left, sameSettings bool) { return p.earlier, !p.stale }

// Records yields the earlier run's documents, up to the first that is damaged, and with
// withData their bytes. It may be read on another goroutine, until the first Write or Append.
func (p *Partial) Records(withData bool) iter.Seq[Record] {
	return func(yield func(Record) bool) {
		if !p.earlier || p.stale {
			return
		}
		end, size := position{journal: int64(len(p.header))}, p.file.Size()
		lines := bufio.NewReader(io.NewSectionReader(p.journal, end.journal, 1<<62))
		data := bufio.NewReaderSize(io.NewSectionReader(p.file, 0, size), 64<<10)
		buffer := make([]byte, 64<<10)
		for {
			text, err := lines.ReadBytes('\n')
			sum, fields, _ := bytes.Cut(text, []byte(" "))
			var line journalLine
			if err != nil || json.Unmarshal(fields, &line) != nil || line.Length < 0 || line.Length > size-end.file {
				return
			}
			content, hash := io.LimitReader(data, line.Length), crc32.NewIEEE()
			if withData {
				line.Data, _ = io.ReadAll(content) // Too few bytes fail the checksum.
				content = bytes.NewReader(line.Data)
			}
			if _, err := io.CopyBuffer(hash, content, buffer); err != nil || string(sum) != checksum(hash.Sum32(), fields) {
				return
			}
			end = position{end.file + line.Length, end.journal + int64(len(text))}
			if line.end = end; !yield(line.Record) {
				return
			}
		}
	}
}

// checksum goes on from that of a document's bytes.
func checksum(data uint32, fields []byte) string {
	return fmt.Sprintf("%08x", crc32.Update(data, crc32.IEEETable, fields))
}

// Keep makes a record that Records gave, and those before it, a part of this run's output.
func (p *Partial) Keep(r Record) { p.end = r.end }

// Append adds a document after those that are kept. Its bytes follow any that Write has been given.
func (p *Partial) Append(r Record) error {
	if err := p.Write(r.Data); err != nil {
		return err
	}
	fields, err := json.Marshal(journalLine{r, p.begun})
	if err != nil {
		return err
	}
	fields = append(fields, '\n')
	line := checksum(p.sum, fields) + " " + string(fields)
	if p.end.journal == 0 {
		line = p.header + line
	}
	if _, err := p.journal.WriteAt([]byte(line), p.end.journal); err != nil {
		return p.file.Fail(err)
	}
	p.end = position{p.end.file + p.begun, p.end.journal + int64(len(line))}
	p.begun, p.sum = 0, 0
	return nil
}

// Write adds the first bytes of a document, which count only once Append has ended it.
func (p *Partial) Write(data []byte) error {
	if !p.cut {
		if err := errors.Join(p.file.Fail(p.journal.Truncate(p.end.journal)), p.file.Truncate(p.end.file)); err != nil {
			return err
		}
		p.cut = true
	}
	at := p.end.file + p.begun
	p.begun, p.sum = p.begun+int64(len(data)), crc32.Update(p.sum, crc32.IEEETable, data)
	return p.file.WriteAt(data, at)
}

// Commit ends the output with tail, and gives it its name.
func (p *Partial) Commit(tail []byte) error {
	if err := p.Write(tail); err != nil {
		return err
	}
	if err := p.file.Commit(); err != nil {
		return err
	}
	p.closed = true
	atomicfile.RemoveLocked(p.journal)
	return nil
}

// Remove drops the partial output.
func (p *Partial) Remove() {
	if !p.closed {
		p.closed = true
		p.file.Discard()
		atomicfile.RemoveLocked(p.journal)
	}
}

// Close leaves the files for the next run, and reports whether they hold any
// document. If not, they are removed. After Commit or Remove it does nothing.
func (p *Partial) Close() (left bool) {
	if p.closed || p.end.journal == 0 && (p.cut || !p.earlier) {
		p.Remove()
		return false
	}
	p.closed = true
	p.file.Close()
	p.journal.Close()
	return true
}
