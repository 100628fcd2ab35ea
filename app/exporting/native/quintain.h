/* {{ name }}: its rules and its bots. Each request and each reply is one JSON object, in UTF-8. */
#ifndef QUINTAIN_H
#define QUINTAIN_H

#ifdef __cplusplus
extern "C" {
#endif

/* It keeps no fight, so one serves any number of them. Use each from one thread at a time. */
typedef struct quintain quintain;

/* NULL if there is not enough memory. */
quintain *quintain_open(void);
void quintain_close(quintain *game);

/* Answers a request such as {"call": "start", "seed": 1} with {"result": ...}, or else with
   {"error": {"message": ..., "fields": [...]}}. The text lasts until the next quintain_call or quintain_close. */
const char *quintain_call(quintain *game, const char *request);

/* A part of the latest reply, by a path such as "result.legal.0.name". A string comes without its quotes, and anything
   else as JSON. NULL if it is missing or null. The text lasts as long as the reply does. */
const char *quintain_find(quintain *game, const char *path);

#ifdef __cplusplus
}
#endif
#endif
