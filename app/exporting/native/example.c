/* Plays one fight between two bots, and tells it. README.md says how to build it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "quintain.h"

static void tell(quintain *game) {
    if (quintain_find(game, "error")) {
        fprintf(stderr, "%s\n", quintain_find(game, "error.message"));
        exit(1);
    }
    for (int event = 0;; event++) {
        char path[40];
        snprintf(path, sizeof path, "result.events.%d.text", event);
        if (!quintain_find(game, path)) return;
        puts(quintain_find(game, path));
    }
}

int main(void) {
    quintain *game = quintain_open();
    if (!game) return 1;
    quintain_call(game, "{\"call\": \"start\", \"seed\": 1}");
    tell(game);
    for (int turn = 0; !quintain_find(game, "result.result"); turn++) {
        /* A bot plays the side that must decide, until the other must. */
        const char *form = "{\"call\": \"play-on\", \"bots\": {\"%s\": \"hard\"}, \"seed\": %d, \"position\": %s}";
        const char *position = quintain_find(game, "result.position");
        size_t size = strlen(form) + strlen(position) + 20;
        char *request = malloc(size);
        if (!request) return 1;
        snprintf(request, size, form, quintain_find(game, "result.side"), turn, position);
        quintain_call(game, request);
        free(request);
        tell(game);
    }
    printf("Result: %s\n", quintain_find(game, "result.result"));
    quintain_close(game);
    return 0;
}
