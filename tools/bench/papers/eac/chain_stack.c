/* The stack of the chain loop alone, for one EAC curve and back end. */
#include <stdio.h>

#include "paint.h"
#include "scheme/eac_exchange.h"
#include "support.h"

static struct affine point;
static struct chain chain;

/* Volatile, so that the loop is compiled for any operands, as in the module, and not for these. */
static void (*volatile const loop)(struct affine *, const struct chain *) = chain_walk_xy;

static void walk(void)
{
    loop(&point, &chain);
}

int main(void)
{
    uint8_t key[sizeof chain], encoded[EAC_PUBLIC_LEN] = {EAC_PREFIX};
    struct fastec_point peer;

    sample_bytes(key, sizeof key);
    affine_to_bytes(encoded + 1, &curve_generator);
    require(eac_decode_vartime(&peer, encoded, sizeof encoded) == FASTEC_OK, "no public key");
    affine_import(&point, &peer);
    chain_from_key(&chain, key);
    printf("{\"used\": %zu}\n", stack_used(walk));
    return 0;
}
