/* The stack of the core's operations, in the object code that the module ships.
 *
 * An operation ends by wiping its stack, which would hide what it used. The linker
 * routes that call through here, so that each is measured both with the wipe and without. */
#include <limits.h>
#include <stdio.h>

#include "fastec/curve.h"
#include "fastec/curve25519.h"
#include "fastec/exchange.h"
#include "instances/ranking.h"
#include "paint.h"
#include "support.h"

void real_wipe(size_t len) __asm__("__real_fastec_wipe_stack");
void optional_wipe(size_t len) __asm__("__wrap_fastec_wipe_stack");

static bool wiping;
static const struct fastec_exchange *exchange;
static const struct fastec_curve *curve;
static const struct fastec_curve25519 *curve25519;
static struct fastec_point peer;
static uint8_t private_key[FASTEC_CURVE_LEN_MAX], digest[32], output[2 * FASTEC_CURVE_LEN_MAX];
static fastec_status status;

void optional_wipe(size_t len)
{
    if (wiping)
        real_wipe(len);
}

static void exchange_keygen(void)
{
    status = exchange->public_key(&peer, output, private_key);
}

static void exchange_derive(void)
{
    status = exchange->derive(output, private_key, &peer);
}

static void curve_derive(void)
{
    status = curve->derive(output, private_key, &peer, &sample_source);
}

static void curve_sign(void)
{
    status =
        curve->sign(output, private_key, digest, sizeof digest, &sample_source, &sample_source);
}

static void ladder_derive(void)
{
    static const uint8_t base_point[32] = {9};

    status = curve25519->derive(output, private_key, base_point);
}

static void report(const char *algorithm, const char *kernels, const char *name,
                   void (*operation)(void))
{
    wiping = false;

    const size_t used = stack_used(operation);

    wiping = true;

    const size_t with_wipe = stack_used(operation);

    require(status == FASTEC_OK, "an operation failed");
    printf("{\"algorithm\": \"%s\", \"kernels\": \"%s\", \"operation\": \"%s\", \"used\": %zu, "
           "\"with_wipe\": %zu}\n",
           algorithm, kernels, name, used, with_wipe);
}

static void report_exchange(const char *name, const struct fastec_exchange *(*get)(fastec_backends))
{
    /* From the last back end up, each set having one more. */
    for (unsigned rank = sizeof(fastec_backends) * CHAR_BIT; rank-- > 0;) {
        const struct fastec_exchange *unit = get(all_backends() >> rank << rank);

        if (unit == exchange)
            continue;
        exchange = unit;
        report(name, exchange->kernels, "keygen", exchange_keygen);
        report(name, exchange->kernels, "derive", exchange_derive);
    }
}

int main(void)
{
    sample_bytes(private_key, sizeof private_key);
    sample_bytes(digest, sizeof digest);
    report_exchange("EAC331", fastec_eac331);
    report_exchange("EAC358", fastec_eac358);
    /* On the kernels that EAC's other rivals have. */
    curve25519 = fastec_curve25519(fastec_backend_alone(ONE_WAY_BACKEND));
    report("X25519", "one-way", "derive", ladder_derive);

    for (size_t i = 0; (curve = fastec_curve(i, all_backends(), FASTEC_ATOMIC)) != NULL; i++) {
        require(curve->draw_private(private_key, &sample_source) == FASTEC_OK
                    && curve->public_key(&peer, private_key, &sample_source) == FASTEC_OK,
                "no key");
        report(curve->domain->name, curve->kernels, "sign", curve_sign);
        report(curve->domain->name, curve->kernels, "derive", curve_derive);
    }
    return 0;
}
