(modifier (override) @hidden)
