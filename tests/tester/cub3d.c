/* A correct little cub3D that draws nothing. Words in $QUIRKS give it bugs and habits. */

#include <X11/Xlib.h>
#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MOST_LINES 1000

static const char *keys[] = {"NO", "SO", "WE", "EA", "F", "C"};
static char *values[6], *lines[MOST_LINES];
static int line_count;
static Display *display;
static Window window;

static int has(const char *quirk) {
    return getenv("QUIRKS") && strstr(getenv("QUIRKS"), quirk);
}

static void refuse(const char *why) {
    if (has("exits-0")) { /* _exit loses the message, unless stdout is a terminal */
        printf("Error\n%s\n", why);
        _exit(0);
    }
    if (has("colours-error"))
        fprintf(stderr, "\033[1;31mError\033[0m\n%s\n", why);
    else
        fprintf(stderr, has("one-line-error") ? "Error: %s\033]0;title\a\n" : "Error\n%s\n", why);
    exit(1);
}

static void refuse_header(const char *why) {
    if (has("slow-header")) usleep(200000);
    refuse(why);
}

static void work(double cpu_seconds) {
    clock_t end = clock() + cpu_seconds * CLOCKS_PER_SEC;
    while (clock() < end) {}
}

static void read_map(const char *path) {
    const char *suffix = strrchr(path, '.');
    if (!suffix || strcmp(suffix, ".cub")) refuse("not a .cub file");
    if (has("plain-path") && (path[0] == '.' || strpbrk(path, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")))
        refuse("odd path");
    FILE *file = fopen(path, "r");
    if (!file) refuse("cannot open the map");
    char *line = NULL;
    size_t size;
    int ends_line = 0;
    while (line_count < MOST_LINES && getline(&line, &size, file) > 0) {
        ends_line = strchr(line, '\n') != NULL;
        lines[line_count++] = strndup(line, strcspn(line, "\n"));
    }
    if (ends_line && has("no-final-newline")) refuse("empty line after the grid");
}

static void check_colour(char *text) {
    for (int channel = 0; channel < 3; channel++) {
        while (has("skips-commas") && *text == ',') text++;
        if (!isdigit(*text) || strtoul(text, &text, 10) > 255) refuse_header("bad number");
        if (*text++ != (channel < 2 ? ',' : '\0')) refuse_header("bad colour");
    }
}

/* Returns the index of the line after the header. */
static int read_header(void) {
    int at = 0;
    for (int found = 0; found < 6; at++) {
        if (at == line_count) refuse("missing element");
        if (!*lines[at]) continue;
        size_t length = strcspn(lines[at], " ");
        int key = 0;
        while (key < 6 && (strlen(keys[key]) != length || strncmp(lines[at], keys[key], length)))
            key++;
        if (key == 6 || values[key]) refuse_header("unknown or repeated element");
        values[key] = lines[at] + length + strspn(lines[at] + length, " ");
        found++;
    }
    return at;
}

static int is_void(int first, int y, int x) {
    return y < first || y >= line_count || x < 0 || x >= (int)strlen(lines[y]) || lines[y][x] == ' ';
}

static void check_grid(int first) {
    int players = 0;
    while (first < line_count && !*lines[first]) first++;
    if (first == line_count && has("crashes-without-grid")) raise(SIGSEGV);
    if (first == line_count && has("overflows-without-grid")) values[0][10 + strlen(values[0])] = 0;
    for (int y = first; y < line_count; y++) {
        if (!*lines[y]) refuse("empty line in the grid");
        if (strlen(lines[y]) > 50 && has("narrow")) refuse("too wide");
        for (int x = 0; lines[y][x]; x++) {
            if (!strchr("01NSEW ", lines[y][x])) refuse("unknown character");
            if (strchr("1 ", lines[y][x])) continue;
            players += lines[y][x] != '0';
            if (is_void(first, y - 1, x) || is_void(first, y + 1, x) || is_void(first, y, x - 1) ||
                is_void(first, y, x + 1))
                refuse("open grid");
        }
    }
    while (players == 0 && has("spins-without-player")) {}
    while (players == 0 && has("eats-without-player")) memset(malloc(1 << 20), 1, 1 << 20);
    if (players > 1 && has("ponders-players")) usleep(300000);
    if (players != 1) refuse("not one player");
}

static void load_texture(const char *path) {
    unsigned char start[100] = {0};
    int side = 0;
    if (has("dotted-textures") && strncmp(path, "./", 2)) refuse("no ./");
    FILE *file = fopen(path, "r");
    if (!file || !fread(start, 1, sizeof start - 1, file)) refuse("cannot read a texture");
    if (has("png") && !memcmp(start, "\x89PNG", 4)) side = start[18] << 8 | start[19];
    if (!has("png")) sscanf((char *)start, "/* XPM */%*[^\"]\"%d", &side);
    if (!side || (has("side-500") && side != 500) || (has("side-72") && side != 72))
        refuse("bad texture");
}

/* As MiniLibX does it, or as GLFW does, or with neither's sign of the event loop. */
static void open_window(void) {
    if (!(display = XOpenDisplay(NULL))) raise(SIGSEGV);
    window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 64, 64, 0, 0, 0);
    Atom ping = XInternAtom(display, "_NET_WM_PING", False);
    if (has("glfw")) XSetWMProtocols(display, window, &ping, 1);
    XSelectInput(display, window, has("glfw") || has("bare-xlib") ? 0 : 0xFFFFFF);
    XMapWindow(display, window);
    XSync(display, False);
}

static void loop(void) {
    XSelectInput(display, window, KeyPressMask);
    for (XEvent event;;) {
        XNextEvent(display, &event);
        if (event.type != ClientMessage) continue;
        event.xclient.window = DefaultRootWindow(display);
        XSendEvent(display, event.xclient.window, False, SubstructureNotifyMask, &event);
    }
}

int main(int count, char **arguments) {
    if (count != 2) refuse("give one map");
    if (has("own-folder") && access("cub3D", F_OK)) refuse("cannot find my menu's art");
    if (has("window-first")) open_window();
    while (has("waits-for-key")) pause();
    read_map(arguments[1]);
    check_grid(read_header());
    check_colour(values[4]);
    check_colour(values[5]);
    if (has("parser-only")) return 0;
    if (has("slow-start")) work(0.2);
    if (!display && !has("no-window")) open_window();
    if (has("slow-textures")) work(0.1);
    for (int key = 0; key < 4; key++) load_texture(values[key]);
    while (has("no-window")) pause();
    loop();
}
