/* Addition chains against GLV-SAC: the methods of rival_*.c, and the module's own exchanges. */
#include <stdio.h>
#include <string.h>

#include "fastec/exchange.h"
#include "paint.h"
#include "rivals.h"
#include "support.h"

enum { RIVALS_MAX = 32 };

struct eac_inputs {
    const struct fastec_exchange *exchange;
    uint8_t keys[TASK_INPUTS][FASTEC_PRIVATE_LEN];
    struct fastec_point points[TASK_INPUTS];
};

static uint8_t secret[FASTEC_SECRET_MAX];
static void (*announced[RIVALS_MAX])(void);
static struct rival rivals[RIVALS_MAX];
static size_t announcements, count;

void rival_announce(void (*enter)(void))
{
    require(announcements < RIVALS_MAX, "too many methods");
    announced[announcements++] = enter;
}

void rival_enter(struct rival rival)
{
    require(count < RIVALS_MAX, "too many methods");
    for (size_t i = 0; i < TASK_INPUTS / 8; i++)
        require(rival.task.call(rival.task.state, i), rival.method);
    rivals[count++] = rival;
}

static bool eac_derive(void *state, size_t input)
{
    const struct eac_inputs *in = state;

    return in->exchange->derive(secret, in->keys[input], &in->points[input ^ 1]) == FASTEC_OK;
}

/* Inputs 2i and 2i + 1 are the two sides of one exchange, and must agree. */
static void enter_eac(const char *name, int bits, const struct fastec_exchange *exchange)
{
    struct eac_inputs *in = allocate(sizeof *in);
    uint8_t encoded[FASTEC_PUBLIC_MAX], previous[FASTEC_SECRET_MAX];

    in->exchange = exchange;
    sample_bytes(in->keys, sizeof in->keys);
    for (size_t i = 0; i < TASK_INPUTS; i++)
        require(exchange->public_key(&in->points[i], encoded, in->keys[i]) == FASTEC_OK, "no key");
    for (size_t i = 0; i < TASK_INPUTS; i++) {
        memcpy(previous, secret, sizeof secret);
        require(eac_derive(in, i), "no secret");
        require((memcmp(previous, secret, exchange->secret_len) == 0) == (i % 2 == 1),
                "the two sides disagree");
    }
    rival_enter((struct rival){
        name, exchange->kernels, 128, bits, {.call = eac_derive, .state = in}, NULL});
}

int main(int argc, char **argv)
{
    const fastec_backends alike = require_backend(ONE_WAY_BACKEND), all = all_backends();
    struct task tasks[RIVALS_MAX];

    require(argc == 2, "usage: bench_chains SECONDS");
    for (size_t i = 0; i < announcements; i++)
        announced[i]();
    enter_eac("EAC331", 331, fastec_eac331(alike));
    enter_eac("EAC358", 358, fastec_eac358(alike));
    if (fastec_eac331(all) != fastec_eac331(alike)) {
        enter_eac("EAC331", 331, fastec_eac331(all));
        enter_eac("EAC358", 358, fastec_eac358(all));
    }
    for (size_t i = 0; i < count; i++)
        tasks[i] = rivals[i].task;
    require(interleave(tasks, count, number_from(argv[1])), "an exchange failed");
    for (const struct rival *r = rivals; r < rivals + count; r++)
        printf("{\"method\": \"%s\", \"kernels\": \"%s\", \"level\": %d, \"bits\": %d, "
               "\"ns\": %.0f, \"stack\": %zu}\n",
               r->method, r->kernels, r->level, r->bits, tasks[r - rivals].ns,
               r->run_once != NULL ? stack_used(r->run_once) : 0);
    return 0;
}
