/* The EAC exchanges against GLV-SAC. Each goes from a private key and a validated point to the
 * bytes of a secret, with one division and a wipe of the stack. */
#include <stdio.h>

#include "base/wipe.h"
#include "baselines/glv_sac.h"
#include "fastec/exchange.h"
#include "interleave.h"
#include "reference.h"

enum { GLV_STACK = 1536, TASKS_MAX = 5 };

static struct {
    uint64_t k[FE_WORDS];
    struct affine peer;
} glv_inputs[TASK_INPUTS];

struct eac_inputs {
    const struct fastec_exchange *exchange;
    uint8_t keys[TASK_INPUTS][FASTEC_PRIVATE_LEN];
    struct fastec_point points[TASK_INPUTS];
};

static uint8_t secret[FASTEC_SECRET_MAX];
static struct task tasks[TASKS_MAX];
static const char *names[TASKS_MAX], *kernels[TASKS_MAX];
static size_t count;

OUTLINE void glv_secret(const struct affine *peer, const uint64_t *k)
{
    struct jacobian product;

    glv_sac_multiply(&product, peer, k);
    fe_sqr(&product.z, &product.z);
    fe_divide(&product.x, &product.x, &product.z);
    fe_to_bytes(secret, &product.x);
}

static bool glv_derive(void *state, size_t input)
{
    (void)state;
    glv_secret(&glv_inputs[input].peer, glv_inputs[input].k);
    fastec_cpu_wipe_registers();
    fastec_wipe_stack(GLV_STACK);
    return true;
}

static bool eac_derive(void *state, size_t input)
{
    const struct eac_inputs *in = state;

    return in->exchange->derive(secret, in->keys[input], &in->points[input ^ 1]) == FASTEC_OK;
}

static void enter(const char *name, const char *back_end, struct task task)
{
    names[count] = name;
    kernels[count] = back_end;
    tasks[count++] = task;
}

/* Each product is checked, and is the next peer. The timed inputs replace the edge cases. */
static void enter_glv(void)
{
    struct affine peer = curve_generator;

    for (size_t i = 0; i < EDGE_SCALARS + TASK_INPUTS; i++) {
        uint64_t *k = glv_inputs[i % TASK_INPUTS].k;
        struct jacobian product;
        struct xyzz found;

        glv_inputs[i % TASK_INPUTS].peer = peer;
        reference_scalar(k, i);
        glv_sac_multiply(&product, &peer, k);
        jacobian_to_xyzz(&found, &product);
        reference_multiply_vartime(&peer, &peer, k);
        require_equal(&found, &peer);
    }
    enter("GLV-SAC", UNIT_KERNELS, (struct task){.call = glv_derive});
}

/* Inputs 2i and 2i + 1 are the two sides of one exchange, and must agree. */
static void enter_eac(const char *name, const struct fastec_exchange *exchange)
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
    enter(name, exchange->kernels, (struct task){.call = eac_derive, .state = in});
}

int main(int argc, char **argv)
{
    const fastec_backends alike = require_backend(UNIT_BACKEND), all = all_backends();

    require(argc == 2, "usage: bench_chains SECONDS");
    enter_glv();
    enter_eac("EAC331", fastec_eac331(alike));
    enter_eac("EAC358", fastec_eac358(alike));
    if (fastec_eac331(all) != fastec_eac331(alike)) {
        enter_eac("EAC331", fastec_eac331(all));
        enter_eac("EAC358", fastec_eac358(all));
    }
    require(interleave(tasks, count, number_from(argv[1])), "an exchange failed");
    for (size_t i = 0; i < count; i++)
        printf("{\"method\": \"%s\", \"kernels\": \"%s\", \"ns\": %.0f}\n", names[i], kernels[i],
               tasks[i].ns);
    return 0;
}
