((member_modifier) @hidden (#eq? @hidden "override"))
