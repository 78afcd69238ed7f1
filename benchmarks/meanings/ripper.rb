require "digest"
require "ripper"

def without_positions(node)
  return node unless node.is_a?(Array)

  is_token = node.first.is_a?(Symbol) && node.first.start_with?("@")
  is_token ? node.take(2) : node.map { |child| without_positions(child) }
end

$stdin.each_line(chomp: true) do |path|
  tree = Ripper.sexp(File.read(path, encoding: "BOM|UTF-8"))
  puts tree ? Digest::SHA1.hexdigest(without_positions(tree).inspect) : "!"
end
