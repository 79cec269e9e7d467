/*
 * cardmap PREPROCESSED OUTPUT lists the card's functions, and its variables with their segments.
 *
 * SmartDeck places globals by pragmas, which other compilers ignore. This reads just enough C to
 * find the name in each definition at file scope.
 */
#include <ctype.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_SIZE 128
#define LINE_SIZE 1024

typedef struct {
  char text[1 << 16];
  size_t length;
} List;

typedef struct {
  bool defines, constantType;
  char name[NAME_SIZE];
  bool constant, function, inSystemHeader;
} Declaration;

static FILE *input;
static char token[NAME_SIZE], file[LINE_SIZE], aid[LINE_SIZE], fci[LINE_SIZE];
static const char *segment = "STATIC";
static bool inSystemHeader;
static List variables, functions;

static void fail(const char *problem) {
  fprintf(stderr, "%s: %s\n", file, problem);
  exit(EXIT_FAILURE);
}

static void append(List *list, const char *format, ...) {
  size_t room = sizeof list->text - list->length;
  va_list arguments;
  va_start(arguments, format);
  size_t length = (size_t)vsnprintf(list->text + list->length, room, format, arguments);
  va_end(arguments);
  if (length >= room)
    fail("the card has too many names");
  list->length += length;
}

/* A pragma, or a line marker: # LINE "FILE" FLAGS, where 1 enters a file and 3 is the system's. */
static void readDirective(void) {
  char line[LINE_SIZE], flags[16] = "";
  if (!fgets(line, sizeof line, input))
    return;
  if (sscanf(line, " %*d \"%1023[^\"]\"%15[ 0-9]", file, flags) >= 1) {
    const char *suffix = strrchr(file, '.');
    inSystemHeader = strchr(flags, '3') != NULL;
    if (strchr(flags, '1') && suffix && strcmp(suffix, ".c") == 0)
      segment = "STATIC";
  } else if (strstr(line, "pragma melpublic")) {
    segment = "PUBLIC";
  } else if (strstr(line, "pragma melsession")) {
    segment = "SESSION";
  } else if (strstr(line, "pragma melstatic")) {
    segment = "STATIC";
  } else if (sscanf(line, "pragma attribute ( \"aid\" , \"%1023[^\"]", aid) != 1) {
    (void)sscanf(line, "pragma attribute ( \"fci\" , \"%1023[^\"]", fci);
  }
}

static bool isWordCharacter(int c) {
  return isalnum(c) || c == '_';
}

/* Reads a word or one other character. A literal shrinks to its opening quote. */
static bool next(void) {
  size_t length = 0;
  int c;
  while (isspace(c = getc(input)) || c == '#') {
    if (c == '#')
      readDirective();
  }
  token[length++] = (char)c;
  if (isWordCharacter(c)) {
    while (isWordCharacter(c = getc(input)) && length < NAME_SIZE - 1)
      token[length++] = (char)c;
    ungetc(c, input);
  } else if (c == '"' || c == '\'') {
    while ((c = getc(input)) != token[0] && c != EOF) {
      if (c == '\\')
        (void)getc(input);
    }
  }
  token[length] = '\0';
  return c != EOF;
}

static bool is(const char *text) {
  return strcmp(token, text) == 0;
}

static int nesting(void) {
  return (strchr("([{", token[0]) != NULL) - (strchr(")]}", token[0]) != NULL);
}

/* Skips to the bracket that closes one already read. The current token is the first inside. */
static void skipToClose(void) {
  for (int depth = 1; (depth += nesting()) > 0 && next();) {
    if (is("static") && next() && !is("const") && !inSystemHeader)
      fail("the stand-in cannot see a static variable inside a function; move it to file scope");
  }
}

static void skipGroup(void) {
  next();
  skipToClose();
}

static void skipInitialiser(void) {
  while (next() && !is(",") && !is(";")) {
    if (nesting() > 0)
      skipGroup();
  }
}

static void listFunction(const Declaration *d) {
  if (d->inSystemHeader)
    return;
  if (strcmp(d->name, "standinCardMain") == 0)
    append(&functions, " \\\n  STANDIN_MAIN");
  else
    append(&functions, " \\\n  STANDIN_FUNCTION(%s, %d)", d->name, !!strstr(file, "/platform."));
}

static void endDeclarator(Declaration *d) {
  if (d->defines && d->name[0] && !d->function && !d->inSystemHeader)
    append(&variables, " \\\n  STANDIN_VARIABLE(STANDIN_%s, %s)", d->constant ? "CONST" : segment,
           d->name);
  *d = (Declaration){.defines = d->defines, .constantType = d->constantType};
  d->constant = d->constantType;
}

/* Reads from the current token to the end of a declaration or of a function's body. */
static void readDeclaration(void) {
  Declaration d = {.defines = true};
  bool tagFollows = false, pointer = false, grouped = false;
  do {
    bool isTag = tagFollows;
    tagFollows = is("struct") || is("union") || is("enum");
    if (is("="))
      skipInitialiser();
    if (is("(")) {
      next();
      grouped |= is("*"); /* As in void (*handler)(void), which is a variable. */
      if (!is("*")) {
        d.function = !grouped;
        skipToClose();
      }
    }
    if (is("typedef") || is("extern")) {
      d.defines = false;
    } else if (is("const")) {
      d.constant = true;
      d.constantType |= !pointer;
    } else if (is("*")) {
      pointer = true;
      d.constant = false;
    } else if (is("__attribute__") && next()) {
      skipGroup();
    } else if (is("{") && d.function) {
      listFunction(&d);
      skipGroup();
      return;
    } else if (nesting() > 0) {
      skipGroup();
    } else if (is(",") || is(";")) {
      endDeclarator(&d);
    } else if (isWordCharacter(token[0])) {
      snprintf(d.name, sizeof d.name, "%s", isTag || tagFollows ? "" : token);
      d.inSystemHeader = inSystemHeader;
    }
  } while (!is(";") && next());
}

int main(int argc, char **argv) {
  FILE *output;
  if (argc != 3 || !(input = fopen(argv[1], "r")))
    fail("usage: cardmap PREPROCESSED OUTPUT");
  while (next())
    readDeclaration();
  if (!(output = fopen(argv[2], "w")))
    fail("cannot write the map");
  fprintf(output, "#define STANDIN_AID \"%s\"\n#define STANDIN_FCI \"%s\"\n", aid, fci);
  fprintf(output, "#define STANDIN_VARIABLES%s\n", variables.text);
  fprintf(output, "#define STANDIN_FUNCTIONS%s\n", functions.text);
  return fclose(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
