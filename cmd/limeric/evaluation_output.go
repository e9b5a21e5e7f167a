package main

// evaluationReport is a report in the two forms that all of them have.
type evaluationReport interface {
	Text() []byte
	JSON() ([]byte, error)
}

func (f *evaluationFlags) print(std *streams, e *pairing, report evaluationReport) error {
	if !f.JSON && extensionOf(f.Output) != ".json" {
		return f.deliver(std, e, report.Text())
	}
	data, err := report.JSON()
	if err != nil {
		return err
	}
	return f.deliver(std, e, data)
}

// deliver writes a report. One that lacks documents is written too, and says so,
// but it fails the command so that no script takes it for a full result.
func (f *evaluationFlags) deliver(std *streams, e *pairing, report []byte) error {
	err := writeResult(std, f.Output, report)
	if err == nil && e.incomplete {
		return errReported
	}
	return err
}
