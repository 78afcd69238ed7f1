((attribute_item) @documented (#match? @documented "^#\\[\\s*(cfg_attr\\([\\s\\S]*,\\s*)?doc\\s*="))
((attribute_item) @shown (#match? @shown "^#\\[\\s*macro_export\\b"))

((attribute_item) @hidden
  (#match? @hidden "^#\\[\\s*(doc\\([^\"]*\\bhidden\\b|(allow|expect)\\([^\"]*\\bmissing_docs\\b)"))
(_ (inner_attribute_item) @_attribute
  (#match? @_attribute "^#!\\[\\s*(doc\\([^\"]*\\bhidden\\b|(allow|expect)\\([^\"]*\\bmissing_docs\\b)")) @hidden

; `#[test]`, `#[tokio::test]`, `#[cfg(test)]` and `#[cfg(all(unix, test))]`.
((attribute_item) @test.next
  (#match? @test.next "^#\\[\\s*((\\w+::)*test\\b|cfg\\(\\s*(all\\((([^()]|\\([^()]*\\))*,)?\\s*)?(doc)?test\\s*[,)])"))
(source_file (inner_attribute_item) @_attribute (#match? @_attribute "^#!\\[cfg\\(test\\)")) @test
