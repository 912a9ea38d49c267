// The functions that every SysY program can call.

#ifndef SYSY_RUNTIME_SYLIB_H
#define SYSY_RUNTIME_SYLIB_H

#ifdef __cplusplus
extern "C" {
#endif

int getint(void);
int getch(void);
float getfloat(void);
int getarray(int values[]);
int getfarray(float values[]);

void putint(int value);
void putch(int byte);
void putfloat(float value);
void putarray(int count, int values[]);
void putfarray(int count, float values[]);
void putf(const char *format, ...);

// The contest's runtime fixes these two names.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
void _sysy_starttime(int line);
void _sysy_stoptime(int line);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif // SYSY_RUNTIME_SYLIB_H
