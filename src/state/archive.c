/* Archives. */
#include "state/archive.h"

#include <stdio.h>

#include "base/text.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "archives hold numbers as memory does");

enum { MAGIC_SIZE = 8, HEADER_SIZE = MAGIC_SIZE + 4, FIELD_HEAD = 1 + 8, TOKEN_HEAD = 1 + 4 + 4 };

void eco_crc_init(eco_crc *crc) {
  for (uint32_t byte = 0; byte < 256; byte++) {
    uint32_t value = byte;
    for (int bit = 0; bit < 8; bit++) value = value >> 1 ^ (value & 1 ? 0xedb88320U : 0);
    crc->table[byte] = value;
  }
}

uint32_t eco_crc_add(const eco_crc *crc, uint32_t sum, const void *bytes, size_t size) {
  sum = ~sum;
  for (size_t i = 0; i < size; i++)
    sum = crc->table[(sum ^ ((const unsigned char *)bytes)[i]) & 0xff] ^ sum >> 8;
  return ~sum;
}

static size_t size_of(int type) {
  return type == ECO_BYTES ? 1 : type == ECO_UINT32 || type == ECO_FLOAT ? 4 : 8;
}

static void put_bytes(eco_archive_writer *writer, const void *bytes, size_t size) {
  writer->sum = eco_crc_add(&writer->crc, writer->sum, bytes, size);
  if (size && !writer->failed) writer->failed = !writer->sink(writer->context, bytes, size);
}

void eco_archive_begin(eco_archive_writer *writer, const eco_archive_kind *kind, eco_sink *sink,
                       void *context) {
  *writer = (eco_archive_writer){.sink = sink, .context = context};
  eco_crc_init(&writer->crc);
  put_bytes(writer, kind->magic, MAGIC_SIZE);
  put_bytes(writer, &kind->version, sizeof kind->version);
}

static void put_head(eco_archive_writer *writer, const char *name, eco_field_type type,
                     uint64_t count) {
  put_bytes(writer, name, strlen(name) + 1);
  put_bytes(writer, &(char){(char)type}, 1);
  put_bytes(writer, &count, sizeof count);
}

void eco_archive_put(eco_archive_writer *writer, const char *name, eco_field_type type,
                     const void *values, size_t count) {
  put_head(writer, name, type, count);
  put_bytes(writer, values, count * size_of((int)type));
}

void eco_archive_put_text(eco_archive_writer *writer, const char *name, const char *text) {
  eco_archive_put(writer, name, ECO_BYTES, text, strlen(text) + 1);
}

static size_t put_token(eco_archive_writer *writer, char kind, const eco_node *node) {
  int32_t place[] = {node->site.line, node->site.column};
  size_t length = strlen(node->text) + 1;
  if (writer)
    put_bytes(writer, &kind, 1), put_bytes(writer, place, sizeof place),
        put_bytes(writer, node->text, length);
  return TOKEN_HEAD + length;
}

/* Returns the number of bytes. With no writer, it only counts them. */
static size_t put_node(eco_archive_writer *writer, const eco_node *node) {
  static const char kinds[] = {
      [ECO_NODE_NULL] = '~', [ECO_NODE_TEXT] = '"', [ECO_NODE_LIST] = '[', [ECO_NODE_MAP] = '{'};
  size_t size = put_token(writer, kinds[node->kind], node);
  for (int i = 0; i < node->count; i++) {
    if (node->entries[i].key) size += put_node(writer, node->entries[i].key);
    size += put_node(writer, node->entries[i].value);
  }
  return node->kind >= ECO_NODE_LIST ? size + put_token(writer, '.', node) : size;
}

void eco_archive_put_tree(eco_archive_writer *writer, const char *name, const eco_node *root) {
  put_head(writer, name, ECO_BYTES, put_node(NULL, root));
  put_node(writer, root);
}

bool eco_archive_end(eco_archive_writer *writer, eco_error *error) {
  put_bytes(writer, "", 1);
  uint32_t sum = writer->sum;
  put_bytes(writer, &sum, sizeof sum);
  return !writer->failed ||
         eco_fail(error, ECO_IO_FAILED, ECO_NOWHERE, "the bytes could not be written");
}

static bool is_of_kind(const eco_archive_kind *kind, const void *bytes, size_t size) {
  return size && memcmp(bytes, kind->magic, size < MAGIC_SIZE ? size : MAGIC_SIZE) == 0;
}

/* Reads the field at `at`, and returns where the next begins; NULL when it runs past the end. */
static const char *read_field(const char *at, const char *end, int *type, eco_field *field) {
  const char *head = memchr(at, 0, (size_t)(end - at));
  if (!head || end - ++head < FIELD_HEAD) return NULL;
  uint64_t count;
  memcpy(&count, head + 1, sizeof count);
  *type = (unsigned char)*head;
  *field = (eco_field){head + FIELD_HEAD, (size_t)count};
  if (count > (size_t)(end - field->values) / size_of(*type)) return NULL;
  return field->values + field->count * size_of(*type);
}

static bool is_whole(const char *at, const char *end) {
  int type;
  eco_field field;
  while (at && at < end && *at) at = read_field(at, end, &type, &field);
  return at && end - at >= 1 + 4;
}

bool eco_archive_open(eco_archive *archive, const eco_archive_kind *kind, const void *bytes,
                      size_t size, eco_error *error) {
  const char *start = bytes;
  if (!is_of_kind(kind, bytes, size))
    return eco_reject(error, ECO_NOWHERE, "this is %s an Ecotone %s",
                      size ? "not" : "empty, so it is not", kind->name);
  uint32_t version = kind->version, sum;
  if (size >= HEADER_SIZE) memcpy(&version, start + MAGIC_SIZE, sizeof version);
  if (version < 1 || version > kind->version)
    return eco_reject(
        error, ECO_NOWHERE,
        "this %s is in format %u, and this Ecotone reads up to format %u; it is damaged, "
        "or needs a newer Ecotone",
        kind->name, (unsigned)version, (unsigned)kind->version);
  if (size < HEADER_SIZE || !is_whole(start + HEADER_SIZE, start + size))
    return eco_reject(
        error, ECO_NOWHERE,
        "this %s is cut short or damaged: it ends, after %zu bytes, in the middle of its contents",
        kind->name, size);
  eco_crc crc;
  eco_crc_init(&crc);
  memcpy(&sum, start + size - sizeof sum, sizeof sum);
  if (sum != eco_crc_add(&crc, 0, start, size - sizeof sum))
    return eco_reject(error, ECO_NOWHERE,
                      "this %s has been altered or damaged: its checksum does not match",
                      kind->name);
  *archive = (eco_archive){kind, start + HEADER_SIZE, start + size};
  return true;
}

eco_field eco_archive_find(const eco_archive *archive, const char *name, eco_field_type type) {
  for (const char *at = archive->fields, *next; at && *at; at = next) {
    int own_type = 0;
    eco_field field;
    next = read_field(at, archive->end, &own_type, &field);
    if (next && own_type == (int)type && eco_same(at, name)) return field;
  }
  return (eco_field){0};
}

bool eco_archive_refuse(const eco_archive *archive, const char *name, eco_error *error) {
  return eco_reject(error, ECO_NOWHERE, "in this %s, the field `%s` is missing or makes no sense",
                    archive->kind->name, name);
}

bool eco_archive_get(const eco_archive *archive, const char *name, eco_field_type type,
                     void *values, size_t count, eco_error *error) {
  eco_field field = eco_archive_find(archive, name, type);
  if (!field.values || field.count != count) return eco_archive_refuse(archive, name, error);
  if (count) memcpy(values, field.values, count * size_of((int)type));
  return true;
}

const char *eco_archive_text(const eco_archive *archive, const char *name) {
  eco_field field = eco_archive_find(archive, name, ECO_BYTES);
  return field.count && !field.values[field.count - 1] ? field.values : NULL;
}

eco_document *eco_archive_tree(const eco_archive *archive, const char *name, const char *file,
                               const eco_allocator *allocator, eco_error *error) {
  static const char marks[] = "\"~[{.";
  static const eco_token_kind kinds[] = {ECO_TOKEN_TEXT, ECO_TOKEN_NULL, ECO_TOKEN_LIST,
                                         ECO_TOKEN_MAP, ECO_TOKEN_END};
  const char *at = eco_archive_text(archive, name);
  if (!at) return eco_archive_refuse(archive, name, error), NULL;
  const char *end = at + eco_archive_find(archive, name, ECO_BYTES).count;
  eco_document *document = eco_document_create(file, allocator, error);
  for (const char *mark; document && end - at > TOKEN_HEAD && *at && (mark = strchr(marks, *at));) {
    int32_t place[2];
    memcpy(place, at + 1, sizeof place);
    eco_token token = {kinds[mark - marks], at + TOKEN_HEAD, NULL, place[0] & 0xffffff,
                       place[1] & 0xffffff};
    if (!eco_document_add(document, &token, error)) break;
    at = token.text + strlen(token.text) + 1;
  }
  if (document && at == end && eco_document_root(document)) return document;
  eco_document_destroy(document);
  return eco_archive_refuse(archive, name, error), NULL;
}

eco_field_name eco_name_field(const char *group, const char *owner, const char *name) {
  eco_field_name own;
  snprintf(own.text, sizeof own.text, "%s/%s%s%s", group, owner, *name ? "/" : "", name);
  return own;
}
