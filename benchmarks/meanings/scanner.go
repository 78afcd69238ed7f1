package main

import (
	"bufio"
	"crypto/sha1"
	"fmt"
	"go/scanner"
	"go/token"
	"log"
	"os"
)

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		source, err := os.ReadFile(paths.Text())
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(digest(source))
	}
}

// The tokens include the semicolons that line breaks imply.
func digest(source []byte) string {
	var lexer scanner.Scanner
	lexer.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, 0)
	hash := sha1.New()
	for {
		_, kind, text := lexer.Scan()
		switch {
		case lexer.ErrorCount > 0:
			return "!"
		case kind == token.EOF:
			return fmt.Sprintf("%x", hash.Sum(nil))
		}
		fmt.Fprintf(hash, "%d%q", kind, text)
	}
}
