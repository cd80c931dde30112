package debuginfo

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

// largestPage is the alignment that suits a segment on any system.
const largestPage = 64 << 10

// image changes the sections of an executable, by adding their new contents at its end. It keeps its first error for save.
type image struct {
	*elf.File
	file     *os.File
	header   elf.Header64
	segments []elf.Prog64
	sections []elf.Section64
	names    buffer
	end      uint64
	err      error
}

func openImage(file *os.File) (*image, error) {
	parsed, err := elf.NewFile(file)
	if err != nil {
		return nil, err
	}
	end, err := file.Seek(0, io.SeekEnd)
	m := &image{
		File: parsed, file: file, end: uint64(end), err: err,
		segments: make([]elf.Prog64, len(parsed.Progs)), sections: make([]elf.Section64, len(parsed.Sections)),
	}
	m.note(binary.Read(io.NewSectionReader(file, 0, end), m.ByteOrder, &m.header))
	m.note(binary.Read(io.NewSectionReader(file, int64(m.header.Phoff), end), m.ByteOrder, m.segments))
	m.note(binary.Read(io.NewSectionReader(file, int64(m.header.Shoff), end), m.ByteOrder, m.sections))
	m.names = m.contents(".shstrtab")
	return m, m.err
}

func (m *image) note(err error) {
	if m.err == nil {
		m.err = err
	}
}

// contents gives what the linker put in a section, if there is one.
func (m *image) contents(name string) []byte {
	section := m.Section(name)
	if section == nil {
		return nil
	}
	data, err := section.Data()
	m.note(err)
	return data
}

func alignUp(n, unit uint64) uint64 { return (n + unit - 1) / unit * unit }

// replace sets the contents of a section, which it adds if need be.
func (m *image) replace(name string, data []byte) *elf.Section64 {
	i := slices.IndexFunc(m.Sections, func(s *elf.Section) bool { return s.Name == name })
	if i < 0 {
		i, m.sections = len(m.sections), append(m.sections, elf.Section64{Name: uint32(len(m.names)), Type: uint32(elf.SHT_PROGBITS)})
		m.names.text(name)
	}
	section := &m.sections[i]
	section.Off, section.Size, section.Flags, section.Addralign = alignUp(m.end, 8), uint64(len(data)), 0, 1
	_, err := m.file.WriteAt(data, int64(section.Off))
	m.note(err)
	m.end = section.Off + section.Size
	return section
}

// load adds a section that the system maps after all the others. Its segment takes the place of
// the last one of notes, which nothing needs to run the program.
func (m *image) load(name string, data []byte) {
	spare, top := -1, uint64(0)
	for i, segment := range m.segments {
		if elf.ProgType(segment.Type) == elf.PT_NOTE {
			spare = i
		}
		top = max(top, segment.Vaddr+segment.Memsz)
	}
	if spare < 0 {
		m.note(errors.New("the executable has no room for another segment"))
		return
	}
	section := m.replace(name, data)
	section.Flags, section.Addr = uint64(elf.SHF_ALLOC), alignUp(top, largestPage)+section.Off%largestPage
	m.segments = append(slices.Delete(m.segments, spare, spare+1), elf.Prog64{
		Type: uint32(elf.PT_LOAD), Flags: uint32(elf.PF_R), Off: section.Off, Vaddr: section.Addr, Paddr: section.Addr,
		Filesz: section.Size, Memsz: section.Size, Align: uint64(os.Getpagesize()),
	})
}

func (m *image) save() error {
	m.replace(".shstrtab", m.names)
	m.header.Shoff, m.header.Shnum = alignUp(m.end, 8), uint16(len(m.sections))
	m.note(binary.Write(io.NewOffsetWriter(m.file, int64(m.header.Shoff)), m.ByteOrder, m.sections))
	m.note(binary.Write(io.NewOffsetWriter(m.file, int64(m.header.Phoff)), m.ByteOrder, m.segments))
	m.note(binary.Write(io.NewOffsetWriter(m.file, 0), m.ByteOrder, &m.header))
	return m.err
}
