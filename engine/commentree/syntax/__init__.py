"""From bytes and a language to comments. `analysis.analyse` is the way in."""
