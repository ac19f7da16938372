// Checks an issuer's JSON Web Tokens, as an API server does, and prints the time for each.
//
//   node examples/tokens.js [SECONDS]                              # stock OpenSSL
//   fastec run --busy-keys -- node examples/tokens.js [SECONDS]    # with fastec
//
// With --busy-keys the issuer's key soon gets a table. Timing then shows that the key is in use,
// which is no secret here. This needs a Node that is linked to the system's OpenSSL.
const crypto = require("crypto");

const ALGORITHMS = {
    ES256: {type: "ec", options: {namedCurve: "P-256"}, digest: "sha256"},
    EdDSA: {type: "ed25519", options: {}, digest: null},
};
const TOKENS = 200;

const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const decode = (text) => JSON.parse(Buffer.from(text, "base64url"));
const forJose = (key) => ({key, dsaEncoding: "ieee-p1363"});

function issue(alg, privateKey, claims) {
    const signed = `${encode({alg, typ: "JWT"})}.${encode(claims)}`;
    const signature = crypto.sign(ALGORITHMS[alg].digest, Buffer.from(signed), forJose(privateKey));
    return `${signed}.${signature.toString("base64url")}`;
}

// The claims, or null. The verifier chooses the algorithm, and the token must agree.
function check(alg, publicKey, token) {
    const [header, claims, signature] = token.split(".");
    const valid = crypto.verify(ALGORITHMS[alg].digest, Buffer.from(`${header}.${claims}`),
                                forJose(publicKey), Buffer.from(signature, "base64url"));
    return valid && decode(header).alg === alg ? decode(claims) : null;
}

for (const [alg, {type, options}] of Object.entries(ALGORITHMS)) {
    const issuer = crypto.generateKeyPairSync(type, options);
    const key = crypto.createPublicKey(issuer.publicKey.export({type: "spki", format: "pem"}));
    const tokens = Array.from({length: TOKENS}, (_, sub) => issue(alg, issuer.privateKey, {sub}));
    const end = performance.now() + 1000 * Number(process.argv[2] ?? 1);
    let best = Infinity;

    do {
        const start = performance.now();
        if (!tokens.every((token, sub) => check(alg, key, token)?.sub === sub))
            throw new Error("a true token was refused");
        best = Math.min(best, performance.now() - start);
    } while (performance.now() < end);

    const [header, , signature] = tokens[0].split(".");
    if (check(alg, key, `${header}.${encode({sub: "admin"})}.${signature}`) !== null)
        throw new Error("a forged token was accepted");
    console.log(`${alg}: ${(1000 * best / TOKENS).toFixed(1)} us a token`);
}
