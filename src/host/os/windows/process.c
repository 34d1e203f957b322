/* This process, on Windows. */
#include "host/os/process.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/limits.h"
#include "host/os/windows/wide_text.h"

#include <bcrypt.h>

const char eco_program_ending[] = ".exe";

/* The C runtime's, which no header declares. */
// NOLINTNEXTLINE(bugprone-reserved-identifier,clang-diagnostic-reserved-identifier)
int __wgetmainargs(int *count, wchar_t ***words, wchar_t ***environment, int expand, int *mode);

static UINT console_code_page;

static void restore_console(void) { fflush(stdout), SetConsoleOutputCP(console_code_page); }

/* No shell here expands `*.csv`, so the runtime is asked to. The words last as long as the process.
 */
void eco_process_begin(int *count, char ***words) {
  wchar_t **wide, **environment;
  if (__wgetmainargs(count, &wide, &environment, true, &(int){0}) != 0 ||
      !(*words = calloc((size_t)*count + 1, sizeof **words)))
    abort();
  for (int i = 0; i < *count; i++) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
    if (!((*words)[i] = malloc((size_t)size))) abort();
    WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, (*words)[i], size, NULL, NULL);
  }
  _setmode(_fileno(stdout), O_BINARY), _setmode(_fileno(stderr), O_BINARY);
  console_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) atexit(restore_console);
}

static atomic_int caught;

/* When the window closes, the process ends as soon as this returns, or else after five seconds. */
static BOOL WINAPI note_signal(DWORD event) {
  if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) return !atomic_exchange(&caught, SIGINT);
  caught = SIGTERM;
  Sleep(INFINITE);
  return TRUE;
}

void eco_catch_signals(void) { SetConsoleCtrlHandler(note_signal, TRUE); }
int eco_caught_signal(void) { return caught; }

eco_path eco_environment(const char *name) {
  eco_wide_text value;
  DWORD length = GetEnvironmentVariableW(eco_widened(name).text, value.text, ECO_PATH_SIZE);
  return eco_narrowed(length && length < ECO_PATH_SIZE ? value.text : L"");
}

void eco_unset_environment(const char *name) {
  SetEnvironmentVariableW(eco_widened(name).text, NULL);
}

eco_path eco_own_program(void) {
  eco_wide_text path;
  return eco_path_with_slashes(
      eco_narrowed(GetModuleFileNameW(NULL, path.text, ECO_PATH_SIZE) ? path.text : L"ecotone")
          .text);
}

bool eco_has_terminal(void) {
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

int eco_processors(void) {
  int count = pthread_num_processors_np();
  return count < ECO_MAX_THREADS ? count : ECO_MAX_THREADS;
}

bool eco_thread_start(pthread_t *thread, void *(*work)(void *), void *context) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, ECO_STACK_BYTES);
  bool started = pthread_create(thread, &attributes, work, context) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

void eco_seal_thread(void) {}
void eco_advise_large_pages(void *block, size_t size) { (void)block, (void)size; }

bool eco_random_bytes(void *bytes, size_t size) {
  return BCRYPT_SUCCESS(BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG));
}
