/* An ENGINE with copies of OpenSSL's own EC and DSA methods. Its command SET_METHODS makes them the
 * defaults without going through the tables of engines. */
#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/engine.h>

static int set_methods(ENGINE *engine, int command, long number, void *text, void (*function)(void))
{
    (void)command, (void)number, (void)text, (void)function;
    EC_KEY_set_default_method(ENGINE_get_EC(engine));
    DSA_set_default_method(ENGINE_get_DSA(engine));
    return 1;
}

static int bind(ENGINE *engine, const char *id)
{
    static const ENGINE_CMD_DEFN commands[] = {
        {ENGINE_CMD_BASE, "SET_METHODS", "", ENGINE_CMD_FLAG_NO_INPUT}, {0}};

    (void)id;
    return ENGINE_set_id(engine, "mock") && ENGINE_set_name(engine, "mock")
           && ENGINE_set_EC(engine, EC_KEY_METHOD_new(EC_KEY_OpenSSL()))
           && ENGINE_set_DSA(engine, DSA_meth_dup(DSA_OpenSSL()))
           && ENGINE_set_cmd_defns(engine, commands)
           && ENGINE_set_ctrl_function(engine, set_methods);
}

IMPLEMENT_DYNAMIC_CHECK_FN()
IMPLEMENT_DYNAMIC_BIND_FN(bind)
