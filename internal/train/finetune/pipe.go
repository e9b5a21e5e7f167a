package finetune

import (
	"encoding/binary"
	"io"

	"limeric/internal/nn/safetensors"
)

// Pipe exchanges messages with PyTorch. Each follows its length, in eight bytes.
type Pipe struct {
	In  io.Reader
	Out io.Writer
}

// Ask sends a message, and waits for one.
func (p Pipe) Ask(message []byte) ([]byte, error) {
	if _, err := p.Out.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(message))), message...)); err != nil {
		return nil, err
	}
	return p.receive()
}

func (p Pipe) receive() ([]byte, error) {
	var size uint64
	if err := binary.Read(p.In, binary.LittleEndian, &size); err != nil {
		return nil, err
	}
	message := make([]byte, size)
	_, err := io.ReadFull(p.In, message)
	return message, err
}

// ReceiveTensors waits for a message that is safetensors.
func (p Pipe) ReceiveTensors() (safetensors.Set, error) {
	message, err := p.receive()
	if err != nil {
		return nil, err
	}
	return safetensors.Decode(message)
}
