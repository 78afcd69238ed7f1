((annotation) @hidden (#any-of? @hidden "@override" "@internal"))
