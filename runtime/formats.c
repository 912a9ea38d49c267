// Input and output of floats, and formatted output.

#include "runtime.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

float getfloat(void) {
  char text[512];
  size_t size = 0;
  int exponent = 'e';
  sysySkipSpace();
  for (int last = 0; size + 1 < sizeof text;) {
    int c = tolower(sysyPeek());
    int isSign = (c == '-' || c == '+') && (size == 0 || last == exponent);
    if (!isalnum(c) && c != '.' && !isSign)
      break;
    if (c == 'x')
      exponent = 'p';
    text[size++] = (char)getch();
    last = c;
  }
  text[size] = '\0';
  return strtof(text, NULL);
}

int getfarray(float values[]) {
  int count = getint();
  for (int i = 0; i < count; ++i)
    values[i] = getfloat();
  return count;
}

void putf(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text;
  int size = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (size < 0)
    return;
  sysyWrite(text, size);
  free(text);
}

void putfloat(float value) { putf("%a", value); }

void putfarray(int count, float values[]) {
  putf("%d:", count);
  for (int i = 0; i < count; ++i)
    putf(" %a", values[i]);
  putch('\n');
}
