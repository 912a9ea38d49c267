// Stands in for the organisers' runtime.

#include <stdio.h>

int getint(void) {
  int value = 0;
  scanf("%d", &value);
  return value;
}

void putint(int value) { printf("%d", value); }
void putch(int byte) { putchar(byte); }
