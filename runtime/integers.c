// Buffered input and output of bytes and integers. Needs no C library beyond
// read and write.

#include "runtime.h"

#if __STDC_HOSTED__
#include <unistd.h>
#else
long read(int file, void *buffer, size_t size);
long write(int file, const void *buffer, size_t size);
#endif

enum { BufferBytes = 1 << 16 };

static unsigned char input[BufferBytes];
static size_t inputNext, inputEnd;
static char output[BufferBytes];
static size_t outputEnd;

void sysyFlush(void) {
  for (size_t done = 0; done < outputEnd;) {
    long count = write(1, output + done, outputEnd - done);
    if (count <= 0)
      break;
    done += count;
  }
  outputEnd = 0;
}

static int peek(void) {
  if (inputNext == inputEnd) {
    // A prompt shows before the program waits for its answer.
    sysyFlush();
    long count = read(0, input, sizeof input);
    if (count <= 0)
      return -1;
    inputNext = 0;
    inputEnd = count;
  }
  return input[inputNext];
}

int sysyPeek(void) { return peek(); }

void sysySkipSpace(void) {
  for (int c; (c = peek()) == ' ' || (c >= '\t' && c <= '\r');)
    ++inputNext;
}

int getch(void) {
  int c = peek();
  inputNext += c >= 0;
  return c;
}

int getint(void) {
  sysySkipSpace();
  int sign = peek();
  inputNext += sign == '-' || sign == '+';
  unsigned value = 0;
  for (int c; (c = peek()) >= '0' && c <= '9'; ++inputNext)
    value = value * 10 + (c - '0');
  return (int)(sign == '-' ? -value : value);
}

int getarray(int values[]) {
  int count = getint();
  for (int i = 0; i < count; ++i)
    values[i] = getint();
  return count;
}

void putch(int byte) {
  if (outputEnd == sizeof output)
    sysyFlush();
  output[outputEnd++] = (char)byte;
}

void sysyWrite(const char *text, size_t size) {
  for (size_t i = 0; i < size; ++i)
    putch(text[i]);
}

void putint(int value) {
  char text[sizeof "-2147483648"];
  size_t first = sizeof text;
  unsigned rest = value < 0 ? -(unsigned)value : (unsigned)value;
  do
    text[--first] = (char)('0' + rest % 10);
  while (rest /= 10);
  if (value < 0)
    text[--first] = '-';
  sysyWrite(text + first, sizeof text - first);
}

void putarray(int count, int values[]) {
  putint(count);
  putch(':');
  for (int i = 0; i < count; ++i) {
    putch(' ');
    putint(values[i]);
  }
  putch('\n');
}
