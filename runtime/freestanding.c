// What a C library would give, for RV32 programs under Linux's system calls.

#include "runtime.h"

enum { SystemRead = 63, SystemWrite = 64, SystemExit = 93 };
enum { StackBytes = 512 << 20 };

static long callSystem(long number, long first, long second, long third) {
  register long a0 __asm__("a0") = first;
  register long a1 __asm__("a1") = second;
  register long a2 __asm__("a2") = third;
  register long a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a7) : "memory");
  return a0;
}

long read(int file, void *buffer, size_t size) {
  return callSystem(SystemRead, file, (long)buffer, (long)size);
}

long write(int file, const void *buffer, size_t size) {
  return callSystem(SystemWrite, file, (long)buffer, (long)size);
}

void exit(int status) {
  sysyFlush();
  for (;;)
    callSystem(SystemExit, status, 0, 0);
}

void *memset(void *target, int byte, size_t size) {
  for (size_t i = 0; i < size; ++i)
    ((char *)target)[i] = (char)byte;
  return target;
}

void *memcpy(void *target, const void *source, size_t size) {
  for (size_t i = 0; i < size; ++i)
    ((char *)target)[i] = ((const char *)source)[i];
  return target;
}

void starttime(void) {}
void stoptime(void) {}

__attribute__((used, aligned(16))) static char stack[StackBytes];

__asm__(".globl _start\n"
        "_start:\n"
        ".option push\n"
        ".option norelax\n"
        "  lla gp, __global_pointer$\n"
        "  lla sp, stack + (512 << 20)\n"
        ".option pop\n"
        "  call main\n"
        "  tail exit\n");
