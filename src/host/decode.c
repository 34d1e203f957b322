/* Text as editors save it. */
#include "host/decode.h"

#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

enum { PIECE = 16384 };

static bool is_ascii(const char *bytes, size_t size) {
  unsigned char all = 0;
  for (size_t i = 0; i < size; i++) all |= (unsigned char)(bytes[i] | (bytes[i] - 1));
  return all < 0x80;
}

/* ICU gives every text a confidence of 10 in being UTF-16. */
static const char *encoding_of(const char *bytes, size_t size, UErrorCode *status) {
  UCharsetDetector *detector = ucsdet_open(status);
  int32_t count = 0;
  ucsdet_setText(detector, bytes, (int32_t)size, status);
  const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, status);
  const char *name = "windows-1252";
  while (U_SUCCESS(*status) && count--)
    if (!strncmp(ucsdet_getName(matches[count], status), "UTF", 3) &&
        ucsdet_getConfidence(matches[count], status) > 10)
      name = ucsdet_getName(matches[count], status);
  ucsdet_close(detector);
  return name;
}

/* ASCII is the same in every encoding but the wide ones, so the first piece that is not decides. */
static bool decode_piece(eco_decoder *d, const char *bytes, size_t size) {
  UErrorCode status = U_ZERO_ERROR;
  if (!d->from && is_ascii(bytes, size)) return d->sink(d->context, bytes, size);
  if (!d->from) {
    d->from = ucnv_open(encoding_of(bytes, size, &status), &status),
    d->to = ucnv_open("UTF-8", &status);
    ucnv_setToUCallBack(d->from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
  }
  char text[3 * PIECE + 8], *out = text;
  UChar pivot[1024], *from = pivot, *to = pivot;
  ucnv_convertEx(d->to, d->from, &out, text + sizeof text - 1, &bytes, bytes + size, pivot, &from,
                 &to, pivot + 1024, false, false, &status);
  if (U_FAILURE(status)) *out++ = 0;
  return d->sink(d->context, text, (size_t)(out - text));
}

bool eco_decoder_feed(void *decoder, const char *bytes, size_t size) {
  for (size_t at = 0; at < size; at += PIECE)
    if (!decode_piece(decoder, bytes + at, size - at < PIECE ? size - at : PIECE)) return false;
  return true;
}

void eco_decoder_close(eco_decoder *d) { ucnv_close(d->from), ucnv_close(d->to); }

bool eco_text_decode(const char *bytes, size_t size, eco_sink *sink, void *context) {
  eco_decoder decoder = {sink, .context = context};
  bool decoded = eco_decoder_feed(&decoder, bytes, size);
  eco_decoder_close(&decoder);
  return decoded;
}
