package table

import (
	"bytes"
	"errors"
	"strings"

	"github.com/xuri/excelize/v2"

	"pleat/internal/input"
)

// Read returns the tables in a file's unpacked bytes: one for text, and one for
// each visible sheet of an xlsx workbook that is not empty. There is at least
// one. Text of more than limit bytes is an error.
func Read(data []byte, file string, limit int64) ([]*Table, error) {
	if !bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		text, err := input.ReadText(bytes.NewReader(data), file, limit)
		if err != nil {
			return nil, err
		}
		t, err := parseWithin(text, file, limit)
		return []*Table{t}, err
	}
	if bytes.Contains(data[:min(len(data), 100)], []byte("vnd.oasis.opendocument")) {
		return nil, input.Errorf(file, 0, "this is an OpenDocument file; save the sheet as xlsx or CSV")
	}
	tables, err := readWorkbook(data, file, limit)
	if err == nil && len(tables) == 0 {
		err = errors.New("it has no sheet with anything in it")
	}
	if err != nil {
		return nil, input.Errorf(file, 0, "this zip file cannot be read as an xlsx workbook (%w); unpack it, or save the sheet as xlsx or CSV", err)
	}
	return tables, nil
}

// parseWithin refuses text whose shape would cost far more than its size: very
// many short lines, or a few long ones among them.
func parseWithin(text, file string, limit int64) (*Table, error) {
	const perLine = 8 // bytes: no row of two numbers worth reading is shorter
	if lines := int64(strings.Count(text, "\n")); lines > limit/perLine {
		return nil, input.Errorf(file, 0, "it has more than the limit of %d lines", limit/perLine)
	}
	t := Parse(text, file)
	for _, row := range t.Rows {
		if int64(len(row.Cells))*int64(len(t.Rows)) > limit {
			return nil, input.Errorf(file, row.Line, "%d columns by %d rows are more than the limit of %d cells", len(row.Cells), len(t.Rows), limit)
		}
	}
	return t, nil
}

func readWorkbook(data []byte, file string, limit int64) ([]*Table, error) {
	const markup = 4 // XML is several times the size of the text in it
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: markup * limit, UnzipXMLSizeLimit: markup * limit})
	if err != nil {
		return nil, err
	}
	defer book.Close()
	var tables []*Table
	sheets := book.GetSheetList()
	for _, sheet := range sheets {
		if visible, err := book.GetSheetVisible(sheet); err != nil || !visible {
			continue
		}
		text, err := sheetText(book, sheet, limit)
		if err != nil {
			return nil, err
		}
		t, err := parseWithin(text, file, limit)
		if err != nil {
			return nil, err
		}
		if limit -= int64(len(text)); len(t.Rows) > 0 {
			if t.Sheet = sheet; len(sheets) > 1 {
				t.File += "[" + sheet + "]"
			}
			tables = append(tables, t)
		}
	}
	return tables, nil
}

// sheetText gives a line for each row, so that a sheet is read as the text that
// was pasted into it would be, even if that all went into one column.
func sheetText(book *excelize.File, sheet string, limit int64) (string, error) {
	rows, err := book.Rows(sheet)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	var text strings.Builder
	oneCell := strings.NewReplacer("\t", " ", "\r", " ", "\n", " ")
	for rows.Next() {
		// Without this, numbers come rounded as they are displayed.
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return "", err
		}
		for _, cell := range cells {
			text.WriteString(oneCell.Replace(cell) + "\t")
		}
		if text.WriteByte('\n'); int64(text.Len()) > limit {
			return "", errors.New("it is over the size limit")
		}
	}
	return text.String(), rows.Error()
}
