/* Signs and verifies with GLS254-SCHNORR, with nothing but libcrypto's own calls.
 *
 *   cc sign.c -lcrypto -o sign
 *   OPENSSL_MODULES=/path/to/build OPENSSL_CONF=fastec.cnf ./sign */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIGNATURE_LEN = 64 };

static void check(int ok, const char *step)
{
    if (ok > 0)
        return;
    (void)fprintf(stderr, "cannot %s\n", step);
    ERR_print_errors_fp(stderr);
    exit(EXIT_FAILURE);
}

/* The scheme does its own hashing, so no digest is named. */
static void sign(unsigned char signature[SIGNATURE_LEN], EVP_PKEY *key, const char *message)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();
    size_t len = SIGNATURE_LEN;

    check(ctx != NULL && EVP_DigestSignInit(ctx, NULL, NULL, NULL, key) > 0, "start signing");
    check(EVP_DigestSign(ctx, signature, &len, (const unsigned char *)message, strlen(message)),
          "sign");
    EVP_MD_CTX_free(ctx);
}

static void verify(const unsigned char signature[SIGNATURE_LEN], EVP_PKEY *key, const char *message)
{
    EVP_MD_CTX *ctx = EVP_MD_CTX_new();

    check(ctx != NULL && EVP_DigestVerifyInit(ctx, NULL, NULL, NULL, key) > 0, "start verifying");

    int result = EVP_DigestVerify(ctx, signature, SIGNATURE_LEN, (const unsigned char *)message,
                                  strlen(message));

    printf("\"%s\": %s\n", message, result == 1 ? "accepted" : "refused");
    ERR_clear_error();
    EVP_MD_CTX_free(ctx);
}

int main(void)
{
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(NULL, "GLS254-SCHNORR", NULL);
    EVP_PKEY *key = NULL;
    unsigned char signature[SIGNATURE_LEN];

    check(generator != NULL, "find GLS254-SCHNORR: does OPENSSL_CONF load fastec?");
    check(EVP_PKEY_keygen_init(generator) > 0 && EVP_PKEY_keygen(generator, &key) > 0, "generate");
    sign(signature, key, "pay 10");
    verify(signature, key, "pay 10");
    verify(signature, key, "pay 99");
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(generator);
    return EXIT_SUCCESS;
}
