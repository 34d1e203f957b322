/* Buffered text on its way to a caller's sink. */
#include "report/writer.h"

#include <stdio.h>

#include "base/number.h"
#include "base/text.h"
#include "import/lines.h"

void eco_writer_open(eco_writer *writer, eco_sink *sink, void *context) {
  writer->sink = sink;
  writer->context = context;
  writer->failed = false;
  writer->used = 0;
}

bool eco_writer_flush(eco_writer *writer) {
  if (writer->used && !writer->failed)
    writer->failed = !writer->sink(writer->context, writer->buffer, writer->used);
  writer->used = 0;
  return !writer->failed;
}

/* Hands over whole lines where it can, so that a process killed outright leaves no half row. */
static void make_room(eco_writer *writer) {
  size_t full = writer->used, whole = full;
  while (whole > full / 2 && writer->buffer[whole - 1] != '\n') whole--;
  writer->used = whole;
  eco_writer_flush(writer);
  memmove(writer->buffer, writer->buffer + whole, full - whole);
  writer->used = full - whole;
}

void eco_write_bytes(eco_writer *writer, const char *bytes, size_t size) {
  while (size) {
    if (writer->used == sizeof writer->buffer) make_room(writer);
    size_t room = sizeof writer->buffer - writer->used, piece = size < room ? size : room;
    memcpy(writer->buffer + writer->used, bytes, piece);
    writer->used += piece, bytes += piece, size -= piece;
  }
}

void eco_write(eco_writer *writer, const char *text) {
  eco_write_bytes(writer, text, strlen(text));
}

void eco_writef(eco_writer *writer, const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  eco_write(writer, text);
}

void eco_write_html(eco_writer *writer, const char *text) {
  for (const char *end = text + strlen(text); text < end;) {
    uint32_t code;
    int length = eco_utf8_read(text, (size_t)(end - text), &code);
    if (!length || (code < ' ' && code != '\n'))
      eco_write(writer, length ? " " : "?");
    else if (code == '<' || code == '>' || code == '&')
      eco_write(writer, code == '<' ? "&lt;" : code == '>' ? "&gt;" : "&amp;");
    else if (code == '"' || code == '\'')
      eco_write(writer, code == '"' ? "&quot;" : "&#39;");
    else
      eco_write_bytes(writer, text, (size_t)length);
    text += length ? length : 1;
  }
}

void eco_write_base64(eco_writer *writer, const char *bytes, size_t size) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (size_t i = 0; i < size; i += 3) {
    uint32_t group = 0;
    char text[4];
    for (size_t j = i; j < i + 3; j++)
      group = group << 8 | (j < size ? (unsigned char)bytes[j] : 0U);
    for (size_t j = 0; j < 4; j++)
      text[j] = (char)(i + j <= size ? digits[group >> (18 - 6 * j) & 63] : '=');
    eco_write_bytes(writer, text, sizeof text);
  }
}

void eco_write_csv(eco_writer *writer, const char *text) {
  bool quoted = strpbrk(text, ",\"\r\n");
  if (quoted) eco_write(writer, "\"");
  if (eco_cell_needs_guard(text)) eco_write(writer, "'");
  for (; *text; text++) eco_write_bytes(writer, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
  if (quoted) eco_write(writer, "\"");
}
