package main

import (
	"bufio"
	"bytes"
	"fmt"
	"go/scanner"
	"go/token"
	"log"
	"os"
	"strings"
)

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		source, err := os.ReadFile(paths.Text())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(answer(source))
	}
}

func answer(source []byte) string {
	var lexer scanner.Scanner
	var problems scanner.ErrorList
	var spans strings.Builder
	file := token.NewFileSet().AddFile("", -1, len(source))
	lexer.Init(file, source, problems.Add, scanner.ScanComments)
	for {
		position, kind, text := lexer.Scan()
		switch {
		case len(problems) > 0:
			return "!" + problems[0].Error()
		case kind == token.EOF:
			return spans.String()
		case kind == token.COMMENT:
			start := file.Offset(position)
			fmt.Fprintf(&spans, "%d %d ", start, end(source, start, text))
		}
	}
}

// The scanner gives no end position, and drops carriage returns from the text.
func end(source []byte, offset int, text string) int {
	for _, b := range []byte(text) {
		offset += bytes.IndexByte(source[offset:], b) + 1
	}
	return offset
}
