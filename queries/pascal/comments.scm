((comment) @comment (#not-match? @comment "^[(][*][$]"))
