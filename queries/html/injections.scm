((script_element (raw_text) @injection.content) (#set! injection.language "javascript"))
((style_element (raw_text) @injection.content) (#set! injection.language "css"))

(script_element
  (start_tag (attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @injection.language)))
  (raw_text) @injection.content
  (#eq? @_name "lang"))
(style_element
  (start_tag (attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @injection.language)))
  (raw_text) @injection.content
  (#eq? @_name "lang"))

(script_element
  (start_tag (attribute (attribute_name) @_name (quoted_attribute_value (attribute_value) @_type)))
  (raw_text) @injection.content
  (#eq? @_name "type")
  (#not-match? @_type "module|script|babel|jsx")
  (#set! injection.language "none"))
