require "ripper"

class Comments < Ripper
  BOM = "\xEF\xBB\xBF".b

  def initialize(stored)
    body = stored.delete_prefix(BOM)
    @starts = [stored.size - body.size]
    body.each_line { |line| @starts << @starts.last + line.size }
    @offsets = []
    super(body.force_encoding("UTF-8"))
  end

  def answer
    parse
    error? ? "!#{@complaint.to_s.lines.first&.chomp}" : @offsets.join(" ")
  end

  private

  def offset = @starts[lineno - 1] + column
  def on_comment(text) = @offsets.push(offset, offset + text.bytesize)
  def on_embdoc_beg(_text) = @offsets.push(offset)
  def on_embdoc_end(text) = @offsets.push(offset + text.bytesize)
  def on_parse_error(message) = @complaint ||= "line #{lineno}: #{message}"
  alias compile_error on_parse_error
end

$stdin.each_line(chomp: true) { |path| puts Comments.new(File.binread(path)).answer }
