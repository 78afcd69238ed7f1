(modifiers "override" @hidden)
