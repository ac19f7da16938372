/* The default provider's own functions for one key type.
 *
 * What we do not accelerate goes straight to these. Going through EVP would come back to us. */
#ifndef PROVIDER_ALG_DROPIN_FORWARD_STOCK_H
#define PROVIDER_ALG_DROPIN_FORWARD_STOCK_H

#include "provider.h"

#define STOCK_PROPERTY "provider=default,-" PREFERRED_NAME

struct stock_keymgmt {
    OSSL_FUNC_keymgmt_new_fn *new;
    OSSL_FUNC_keymgmt_free_fn *free;
    OSSL_FUNC_keymgmt_load_fn *load;
    OSSL_FUNC_keymgmt_dup_fn *dup;
    OSSL_FUNC_keymgmt_has_fn *has;
    OSSL_FUNC_keymgmt_match_fn *match;
    OSSL_FUNC_keymgmt_validate_fn *validate;
    OSSL_FUNC_keymgmt_import_fn *import;
    OSSL_FUNC_keymgmt_export_fn *export;
    OSSL_FUNC_keymgmt_get_params_fn *get_params;
    OSSL_FUNC_keymgmt_gettable_params_fn *gettable_params;
    OSSL_FUNC_keymgmt_set_params_fn *set_params;
    OSSL_FUNC_keymgmt_settable_params_fn *settable_params;
    OSSL_FUNC_keymgmt_gen_init_fn *gen_init;
    OSSL_FUNC_keymgmt_gen_set_template_fn *gen_set_template;
    OSSL_FUNC_keymgmt_gen_set_params_fn *gen_set_params;
    OSSL_FUNC_keymgmt_gen_settable_params_fn *gen_settable_params;
    OSSL_FUNC_keymgmt_get_params_fn *gen_get_params;
    OSSL_FUNC_keymgmt_gen_settable_params_fn *gen_gettable_params;
    OSSL_FUNC_keymgmt_gen_fn *gen;
    OSSL_FUNC_keymgmt_gen_cleanup_fn *gen_cleanup;
};

struct stock_signature {
    OSSL_FUNC_signature_newctx_fn *newctx;
    OSSL_FUNC_signature_freectx_fn *freectx;
    OSSL_FUNC_signature_sign_init_fn *sign_init;
    OSSL_FUNC_signature_sign_fn *sign;
    OSSL_FUNC_signature_verify_init_fn *verify_init;
    OSSL_FUNC_signature_verify_fn *verify;
    OSSL_FUNC_signature_get_ctx_params_fn *get_ctx_params;
};

struct stock_keyexch {
    OSSL_FUNC_keyexch_newctx_fn *newctx;
    OSSL_FUNC_keyexch_freectx_fn *freectx;
    OSSL_FUNC_keyexch_dupctx_fn *dupctx;
    OSSL_FUNC_keyexch_init_fn *init;
    OSSL_FUNC_keyexch_set_peer_fn *set_peer;
    OSSL_FUNC_keyexch_derive_fn *derive;
    OSSL_FUNC_keyexch_get_ctx_params_fn *get_ctx_params;
    OSSL_FUNC_keyexch_gettable_ctx_params_fn *gettable_ctx_params;
    OSSL_FUNC_keyexch_set_ctx_params_fn *set_ctx_params;
    OSSL_FUNC_keyexch_settable_ctx_params_fn *settable_ctx_params;
};

struct stock_encoder {
    OSSL_FUNC_encoder_newctx_fn *newctx;
    OSSL_FUNC_encoder_freectx_fn *freectx;
    OSSL_FUNC_encoder_set_ctx_params_fn *set_ctx_params;
    OSSL_FUNC_encoder_does_selection_fn *does_selection;
    OSSL_FUNC_encoder_encode_fn *encode;
};

struct stock_decoder {
    OSSL_FUNC_decoder_newctx_fn *newctx;
    OSSL_FUNC_decoder_freectx_fn *freectx;
    OSSL_FUNC_decoder_decode_fn *decode;
};

enum { STOCK_CODECS_MAX = 24 };

/* A key type's encoders, or its decoders. */
struct stock_codecs {
    const OSSL_ALGORITHM *list[STOCK_CODECS_MAX];
    size_t count;
};

/* A function that the default provider lacks for the key type is NULL. */
struct stock {
    struct stock *next;
    const char *key_type;
    EVP_KEYMGMT *anchor; /* keeps the default provider alive */
    const OSSL_PROVIDER *provider;
    void *provctx;
    struct stock_keymgmt keymgmt;
    struct stock_signature signature;
    struct stock_keyexch keyexch;
    struct stock_codecs encoders, decoders;
};

/* Looks the functions up on first use, and keeps them until we are unloaded. The name must last as
 * long. Raises an error if the default provider is not active. */
const struct stock *stock_find(struct provider *provider, const char *key_type);

/* The same without an error, for questions that libcrypto puts to every provider whether or not it
 * will use it. */
const struct stock *stock_find_quietly(struct provider *provider, const char *key_type);

/* The encoder or decoder whose properties end with this text, if there is one. */
bool stock_find_encoder(struct stock_encoder *out, const struct stock *stock, const char *format);
bool stock_find_decoder(struct stock_decoder *out, const struct stock *stock, const char *format);

/* The functions of the algorithm whose first name this is, or an empty table. */
const OSSL_DISPATCH *stock_table(const struct stock *stock, int operation, const char *name);

void stock_release(struct provider *provider);

#endif
