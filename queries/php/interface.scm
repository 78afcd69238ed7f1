((attribute) @hidden (#match? @hidden "^\\\\?Override$"))
