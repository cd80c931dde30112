package debuginfo

import "encoding/binary"

// buffer writes DWARF's encodings.
type buffer []byte

func (b *buffer) bytes(values ...byte) { *b = append(*b, values...) }

func (b *buffer) text(s string) { *b = append(append(*b, s...), 0) }

func (b *buffer) u32(values ...int) {
	for _, n := range values {
		*b = binary.LittleEndian.AppendUint32(*b, uint32(n))
	}
}

func (b *buffer) u64(values ...uint64) {
	for _, n := range values {
		*b = binary.LittleEndian.AppendUint64(*b, n)
	}
}

func (b *buffer) uleb(values ...int) {
	for _, n := range values {
		*b = binary.AppendUvarint(*b, uint64(n))
	}
}

func (b *buffer) sleb(n int) {
	for ; n < -64 || n >= 64; n >>= 7 {
		b.bytes(byte(n) | 0x80)
	}
	b.bytes(byte(n) & 0x7f)
}

// sized writes the length of what write adds, and then that.
func (b *buffer) sized(write func()) {
	b.u32(0)
	start := len(*b)
	write()
	binary.LittleEndian.PutUint32((*b)[start-4:], uint32(len(*b)-start))
}

// unit writes a unit of .debug_info, whose abbreviations are at an offset.
func (b *buffer) unit(abbreviations int, write func()) {
	b.sized(func() {
		b.bytes(dwarfVersion, 0)
		b.u32(abbreviations)
		b.bytes(addressBytes)
		write()
	})
}
