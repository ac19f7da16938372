/* Compares the stacks that two keys leave behind, which finds a secret in any form: in the message
 * schedule of a hash, say, or as Montgomery's residue.
 *
 * usage: host_dead_stacks OPTIONS DIGEST...
 *
 * Each step runs in two children of one process, so that all addresses agree. They have different
 * keys and different randomness. Prints each kind and step with the count of words that differ and
 * are no part of a public result. The last step leaks on purpose. */
#include <openssl/crypto.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "operations.h"
#include "stack.h"

static const char message[] = "message";

struct remains {
    uint8_t stack[STACK_SIZE];
    struct bytes published;
};

static struct remains *remains; /* one for each child, shared with them */
static OSSL_LIB_CTX *libctx;
static const char *digest, *subject, *hybrid;
static struct material material, materials[2];
static EVP_PKEY *key, *peer;
static struct bytes published, secret, ciphertext;

static bool generate(void)
{
    EVP_PKEY_free(key);
    key = hybrid != NULL ? key_generate_named(libctx, hybrid) : key_generate(libctx, &material);
    return host_is_ours(key);
}

static bool copy(void)
{
    return host_is_ours(EVP_PKEY_dup(key));
}

static bool schedule(void)
{
    return op_schedule(&secret, libctx, digest, material.private_key);
}

static bool sign(void)
{
    return op_sign(&published, libctx, key, message, sizeof message, HEDGED);
}

static bool sign_deterministically(void)
{
    return op_sign_with(digest, &published, libctx, key, message, sizeof message, DETERMINISTIC);
}

static bool derive(void)
{
    return op_derive(&secret, libctx, key, peer);
}

static bool encapsulate(void)
{
    return op_encapsulate(&published, &secret, libctx, peer);
}

static bool decapsulate(void)
{
    return op_decapsulate(&secret, libctx, key, &ciphertext);
}

/* No byte of the key stays as it was. */
static bool careless(void)
{
    return EVP_Q_digest(libctx, "SHA512", NULL, material.private_key, 32, secret.data, NULL);
}

static void run_child(size_t which, bool (*operation)(void))
{
    const pid_t child = fork();
    int status;

    if (child == 0) {
        memcpy(&material, &materials[which], sizeof material);
        REQUIRE(host_is_ours(key = key_import(libctx, &material)));
        REQUIRE(hybrid == NULL || generate());
        stack_run(operation);
        memcpy(remains[which].stack, stack_memory, STACK_SIZE);
        remains[which].published = published;
        _exit(EXIT_SUCCESS);
    }
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

static bool is_published(const struct remains *own, size_t from, size_t to)
{
    while (from < to && own->stack[from] == 0)
        from++;
    return memmem(own->published.data, own->published.len, own->stack + from, to - from) != NULL;
}

/* Whether the bytes in which a word differs come from the child's signature or ciphertext: a piece
 * of it, the end of r and the start of s, or a length of DER. */
static bool is_public(const struct remains *own, const struct remains *other, size_t at)
{
    size_t end = at + 8;
    uint64_t word;

    memcpy(&word, own->stack + at, sizeof word);
    if (own->published.len > 0 && word <= own->published.len)
        return true;
    while (own->stack[at] == other->stack[at])
        at++;
    while (own->stack[end - 1] == other->stack[end - 1])
        end--;
    for (size_t cut = at; cut < end; cut++)
        if (is_published(own, at, cut) && is_published(own, cut, end))
            return true;
    return false;
}

static void step(const char *name, bool (*operation)(void))
{
    size_t count = 0;

    run_child(0, operation);
    run_child(1, operation);
    for (size_t at = 0; at < STACK_SIZE; at += 8)
        count += memcmp(remains[0].stack + at, remains[1].stack + at, 8) != 0
                 && !(is_public(&remains[0], &remains[1], at)
                      && is_public(&remains[1], &remains[0], at));
    printf("%s %s %s %zu\n", subject, name, digest, count);
    fflush(stdout);
}

static void examine(const struct kind *kind, char **digests)
{
    /* Both point into `material`, where a child puts its own. */
    for (unsigned i = 0; i < COUNT(materials); i++) {
        material_make(&material, kind, i + 1);
        memcpy(&materials[i], &material, sizeof material);
    }
    subject = kind->name;
    peer = key_of(libctx, kind, 3);
    for (size_t i = 0; kind_signs(kind) && (digest = digests[i]) != NULL; i++)
        if (!kind_is_bytes(kind) || strcmp(digest, "SHA256") == 0)
            step("sign-deterministically", sign_deterministically);
    digest = "SHA256";
    op_earn_table(libctx, peer);
    if (kind->family == FAMILY_DSA)
        step("sign-deterministically-with-table", sign_deterministically);
    else
        step("generate", generate);
    if (kind_signs(kind))
        step("sign", sign);
    if (kind_derives(kind))
        step("derive", derive);
    if (kind->family == FAMILY_EXCHANGE) {
        REQUIRE(op_encapsulate(&ciphertext, &secret, libctx, peer));
        step("encapsulate", encapsulate);
        step("decapsulate", decapsulate);
    }
    EVP_PKEY_free(peer);
}

/* Each child makes its own key. */
static void examine_hybrid(const char *name)
{
    subject = hybrid = name;
    peer = key_generate_named(libctx, name);
    REQUIRE(peer != NULL && op_encapsulate(&ciphertext, &secret, libctx, peer));
    step("generate", generate);
    step("copy", copy);
    step("encapsulate", encapsulate);
    step("decapsulate", decapsulate);
    EVP_PKEY_free(peer);
    hybrid = NULL;
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 2);
    remains =
        mmap(NULL, 2 * sizeof *remains, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(remains != MAP_FAILED);
    libctx = host_open(argv[1]);
    for (size_t i = 0; i < KIND_COUNT; i++)
        examine(&kinds[i], argv + 2);
    for (size_t i = 0; i < HYBRID_COUNT; i++)
        examine_hybrid(hybrids[i]);
    subject = "TLS13-KDF";
    step("derive", schedule);
    digest = "SHA384";
    step("derive", schedule);
    step("careless", careless);
    return 0;
}
