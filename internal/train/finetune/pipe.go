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

// Send sends a message.
func (p Pipe) Send(message []byte) error {
	_, err := p.Out.Write(append(binary.LittleEndian.AppendUint64(nil, uint64(len(message))), message...))
	return err
}

// Receive waits for a message.
func (p Pipe) Receive() ([]byte, error) {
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
	message, err := p.Receive()
	if err != nil {
		return nil, err
	}
	return safetensors.Decode(message)
}
