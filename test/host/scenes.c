/* Threads, forks, loads and exits.
 *
 * usage: host_scenes SCENE */
#include <openssl/err.h>
#include <openssl/provider.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "workout.h"

enum { THREADS = 64, CONTEXTS = 32, LOADS = 1000, FORKS = 32, PATIENCE_SECONDS = 300 };

/* One of each family, those that sign last. */
static const char *const names[] = {"GLS254",     "EAC331",  "X25519", "GLS254-SCHNORR",
                                    "prime256v1", "ED25519", "DSA"};

enum { SUBJECTS = COUNT(names), FIRST_SIGNER = 3 };

static struct subject subjects[SUBJECTS];
static OSSL_LIB_CTX *shared;
static EVP_PKEY *keys[2 * SUBJECTS]; /* imported, then read from files */
static pthread_barrier_t barrier;
static atomic_bool finished;
static bool frees_late;

static void make_keys(OSSL_LIB_CTX *libctx)
{
    for (size_t i = 0; i < SUBJECTS; i++) {
        keys[i] = key_import(libctx, &subjects[i].material);
        keys[SUBJECTS + i] = op_decode(libctx, &subjects[i].file);
        REQUIRE(host_is_ours(keys[i]) && keys[SUBJECTS + i] != NULL);
    }
}

static void use_keys(OSSL_LIB_CTX *libctx)
{
    for (size_t i = 0; i < COUNT(keys); i++)
        REQUIRE(workout_use(libctx, &subjects[i % SUBJECTS], keys[i]));
}

static void free_keys(void)
{
    for (size_t i = 0; i < COUNT(keys); i++)
        EVP_PKEY_free(keys[i]);
}

/* Each thread gets a subject, and starts at the barrier. */
static void run_threads(unsigned count, void *(*work)(void *subject))
{
    pthread_t threads[THREADS];

    pthread_barrier_init(&barrier, NULL, count);
    for (size_t i = 0; i < count; i++)
        REQUIRE(pthread_create(&threads[i], NULL, work, &subjects[i % SUBJECTS]) == 0);
    for (size_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

static void *use_first(void *subject)
{
    pthread_barrier_wait(&barrier);
    REQUIRE(workout_all(shared, subject));
    return NULL;
}

static void first_use(void)
{
    shared = host_open(ALL_NATIVE);
    run_threads(THREADS, use_first);
    OSSL_LIB_CTX_free(shared);
}

static void *use_shared(void *subject)
{
    (void)subject;
    pthread_barrier_wait(&barrier);
    use_keys(shared);
    return NULL;
}

static void share_keys(const char *options)
{
    shared = host_open(options);
    make_keys(shared);
    run_threads(THREADS, use_shared);
    free_keys();
    OSSL_LIB_CTX_free(shared);
}

static void shared_keys(void)
{
    share_keys(ALL_NATIVE);
}

/* There is not room for every key's table, so threads build, read and evict them at once. */
static void shared_tables(void)
{
    share_keys(ALL_NATIVE TABLES_AT_ONCE "verify_cache_mb = 1");
}

/* libcrypto's reader of configs is not for several threads, so only the loading races. */
static void *load_own(void *subject)
{
    static pthread_mutex_t configuring = PTHREAD_MUTEX_INITIALIZER;
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();

    pthread_mutex_lock(&configuring);
    host_configure(libctx, ALL_NATIVE);
    pthread_mutex_unlock(&configuring);
    pthread_barrier_wait(&barrier);

    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(libctx, "fastec");
    OSSL_PROVIDER *stock = OSSL_PROVIDER_load(libctx, "default");

    REQUIRE(ours != NULL && stock != NULL && workout_all(libctx, subject));
    OSSL_PROVIDER_unload(stock);
    OSSL_PROVIDER_unload(ours);
    OSSL_LIB_CTX_free(libctx);
    return NULL;
}

static void contexts(void)
{
    run_threads(CONTEXTS, load_own);
}

/* A library context keeps a module until it ends, so each load has a new one. */
static void loads(void)
{
    for (int i = 0; i < LOADS; i++) {
        const struct subject *subject = &subjects[i % SUBJECTS];
        OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();

        host_configure(libctx, ALL_NATIVE);

        OSSL_PROVIDER *both[] = {OSSL_PROVIDER_load(libctx, "fastec"),
                                 OSSL_PROVIDER_load(libctx, "default")};
        EVP_PKEY *key = key_import(libctx, &subject->material);

        REQUIRE(host_is_ours(key) && (i % 16 != 0 || workout_use(libctx, subject, key)));
        OSSL_PROVIDER_unload(both[i % 2]);
        OSSL_PROVIDER_unload(both[1 - i % 2]);
        EVP_PKEY_free(key);
        OSSL_LIB_CTX_free(libctx);
    }
}

static void exit_with_keys(void)
{
    host_activate(NULL, ALL_NATIVE);
    make_keys(NULL);
    use_keys(NULL);
}

/* The handler is registered before libcrypto's own, so it runs after OPENSSL_cleanup(). */
static void late_free(void)
{
    exit_with_keys();
    frees_late = true;
}

static void free_late(void)
{
    if (frees_late)
        free_keys();
}

/* With no key left, libcrypto's exit handler tears the module down. */
static void exit_while_active(void)
{
    host_activate(NULL, ALL_NATIVE);
    for (size_t i = 0; i < SUBJECTS; i++)
        REQUIRE(workout_all(NULL, &subjects[i]));
}

/* The module belongs to the context that was the default when it was loaded, whichever is now. */
static void changed_default(void)
{
    OSSL_LIB_CTX *empty = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *null = OSSL_PROVIDER_load(empty, "null");
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    struct bytes signature = {.len = sizeof signature.data};

    host_activate(NULL, ALL_NATIVE);

    EVP_PKEY *key = key_of(NULL, kind_named("prime256v1"), 1);

    /* libcrypto itself can look up only what it has looked up before, once the default changes. */
    REQUIRE(RAND_priv_bytes(signature.data, 1)
            && EVP_Q_digest(NULL, "SHA512", NULL, "", 0, signature.data, NULL));
    REQUIRE(host_is_ours(key) && EVP_DigestSignInit_ex(ctx, NULL, "SHA256", NULL, NULL, key, NULL));

    OSSL_LIB_CTX *original = OSSL_LIB_CTX_set0_default(empty);

    REQUIRE(EVP_DigestSign(ctx, signature.data, &signature.len, NULL, 0) > 0);
    OSSL_LIB_CTX_set0_default(original);
    OSSL_PROVIDER_unload(null);
    OSSL_LIB_CTX_free(empty);
    REQUIRE(op_verify(&signature, NULL, key, "", 0));
    EVP_MD_CTX_free(ctx);
    EVP_PKEY_free(key);
}

/* libcrypto asks every thread to take leave of a context that will end before it. That must be
 * enough: the application cannot know of any other. */
static void *outlive(void *unused)
{
    for (size_t i = 0; i < SUBJECTS; i++)
        REQUIRE(workout_all(shared, &subjects[i]));
    OPENSSL_thread_stop_ex(shared);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return unused;
}

static void surviving_thread(void)
{
    pthread_t thread;

    shared = host_open(ALL_NATIVE);
    pthread_barrier_init(&barrier, NULL, 2);
    REQUIRE(pthread_create(&thread, NULL, outlive, NULL) == 0);
    pthread_barrier_wait(&barrier);
    OSSL_LIB_CTX_free(shared);
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
}

/* Deterministically: libcrypto's generator has a lock that a fork could leave held. */
static void *keep_signing(void *unused)
{
    struct bytes signature;

    pthread_barrier_wait(&barrier);
    while (!atomic_load(&finished))
        for (size_t i = FIRST_SIGNER; i < SUBJECTS; i++)
            REQUIRE(op_sign(&signature, shared, keys[i], "", 0, DETERMINISTIC));
    return unused;
}

static void forks(void)
{
    pthread_t thread;
    int status;

    shared = host_open(ALL_NATIVE);
    make_keys(shared);
    use_keys(shared);
    pthread_barrier_init(&barrier, NULL, 2);
    REQUIRE(pthread_create(&thread, NULL, keep_signing, NULL) == 0);
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < FORKS; i++) {
        const pid_t child = fork();

        if (child == 0) {
            alarm(PATIENCE_SECONDS);
            for (size_t j = FIRST_SIGNER; j < SUBJECTS; j++)
                REQUIRE(workout_use(shared, &subjects[j], keys[j]));
            _exit(0);
        }
        REQUIRE(child > 0 && waitpid(child, &status, 0) == child && status == 0);
    }
    atomic_store(&finished, true);
    pthread_join(thread, NULL);
    free_keys();
    OSSL_LIB_CTX_free(shared);
}

/* Every step works or says why not, and all is well once the default provider arrives. */
static void alone(void)
{
    OSSL_LIB_CTX *libctx = OSSL_LIB_CTX_new();
    struct bytes out;

    host_configure(libctx, ALL_NATIVE);

    OSSL_PROVIDER *ours = OSSL_PROVIDER_load(libctx, "fastec");

    REQUIRE(ours != NULL && !OSSL_PROVIDER_available(libctx, "default"));
    for (const struct subject *subject = subjects; subject < subjects + SUBJECTS; subject++) {
        EVP_PKEY *key = key_import(libctx, &subject->material);

        ERR_clear_error();
        REQUIRE(!workout_all(libctx, subject) && ERR_peek_error() != 0);
        ERR_clear_error();
        if (key != NULL && kind_signs(subject->material.kind))
            REQUIRE(!op_sign(&out, libctx, key, "", 0, HEDGED) && ERR_peek_error() != 0);
        if (key != NULL && kind_derives(subject->material.kind))
            REQUIRE(op_derive(&out, libctx, key, key) && bytes_equal(&out, &subject->secret));
        EVP_PKEY_free(key);
    }

    OSSL_PROVIDER *stock = OSSL_PROVIDER_load(libctx, "default");

    for (size_t i = 0; i < SUBJECTS; i++)
        REQUIRE(workout_all(libctx, &subjects[i]));
    OSSL_PROVIDER_unload(stock);
    OSSL_PROVIDER_unload(ours);
    OSSL_LIB_CTX_free(libctx);
}

/* Replacing what an EVP_PKEY holds frees the provider's key under the contexts that began with it.
 */
static void orphan(EVP_PKEY *key)
{
    REQUIRE(EVP_PKEY_set_type(key, EVP_PKEY_RSA));
}

static void orphans(void)
{
    OSSL_LIB_CTX *libctx = host_open(ALL_NATIVE);

    for (const struct subject *subject = subjects; subject < subjects + FIRST_SIGNER; subject++) {
        /* Before OpenSSL 3.2, X25519 has no KEM. */
        const bool has_kem = kind_is_raw(subject->material.kind);
        EVP_PKEY *key = key_import(libctx, &subject->material);
        EVP_PKEY_CTX *kem = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
        EVP_PKEY_CTX *exchange = EVP_PKEY_CTX_new_from_pkey(libctx, key, NULL);
        struct bytes ciphertext, sent, got = {.len = sizeof got.data};

        REQUIRE(!has_kem
                || (op_encapsulate(&ciphertext, &sent, libctx, key)
                    && EVP_PKEY_decapsulate_init(kem, NULL) > 0));
        REQUIRE(EVP_PKEY_derive_init(exchange) > 0 && EVP_PKEY_derive_set_peer(exchange, key) > 0);
        orphan(key);
        REQUIRE(EVP_PKEY_derive(exchange, got.data, &got.len) > 0
                && bytes_equal(&got, &subject->secret));
        EVP_PKEY_CTX_free(exchange);
        got.len = sizeof got.data;
        REQUIRE(
            !has_kem
            || (EVP_PKEY_decapsulate(kem, got.data, &got.len, ciphertext.data, ciphertext.len) > 0
                && bytes_equal(&got, &sent)));
        EVP_PKEY_CTX_free(kem);
        EVP_PKEY_free(key);
    }
    OSSL_LIB_CTX_free(libctx);
}

static void reset_public(void)
{
    uint8_t share[32];

    REQUIRE(EVP_PKEY_get_raw_public_key(keys[0], share, &(size_t){sizeof share})
            && EVP_PKEY_set1_encoded_public_key(keys[0], share, sizeof share));
}

/* A key changes while another thread reads it, as no application may let it. */
static void *misuse(void *subject)
{
    pthread_barrier_wait(&barrier);
    reset_public();
    return subject;
}

/* For the sanitizers to find, inside the module: a race, and keys that are never freed. */
static void planted(void)
{
    shared = host_open(ALL_NATIVE);
    make_keys(shared);
    reset_public();
    run_threads(2, misuse);
    make_keys(shared);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {
        {"first-use", first_use},
        {"shared-keys", shared_keys},
        {"shared-tables", shared_tables},
        {"contexts", contexts},
        {"loads", loads},
        {"exit-with-keys", exit_with_keys},
        {"exit-while-active", exit_while_active},
        {"late-free", late_free},
        {"orphans", orphans},
        {"changed-default", changed_default},
        {"surviving-thread", surviving_thread},
        {"forks", forks},
        {"alone", alone},
        {"planted", planted},
    };
    size_t chosen = 0;

    REQUIRE(argc == 2 && atexit(free_late) == 0);
    while (strcmp(scenes[chosen].name, argv[1]) != 0)
        REQUIRE(++chosen < COUNT(scenes));
    for (size_t i = 0; i < SUBJECTS; i++)
        subject_make(&subjects[i], kind_named(names[i]));
    scenes[chosen].play();
    printf("%s done\n", argv[1]);
    return 0;
}
