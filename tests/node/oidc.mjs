// An OAuth 2.1 and OpenID Connect server for tests. Its settings are one JSON argument; it prints its issuer.
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const settings = JSON.parse(process.argv.at(-1));
const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const key = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({ format: "jwk" });
const claimNames = [...new Set(Object.values(settings.users).flatMap(Object.keys))];
const grants = [];
const { like } = settings;
// Okta's groups come only with their scope, and not in the ID token. Its access token has the login as `sub`.
const okta = {
  claims: { openid: ["sub"], groups: ["groups"], email: ["email", "email_verified", "hd"] },
  conformIdTokenClaims: true,
  formats: {
    customizers: {
      jwt: (_, __, { payload }) => Object.assign(payload, { uid: payload.sub, sub: `${payload.sub}@login` }),
    },
  },
};
// Google gives a refresh token only for `access_type=offline`, and after the first time only with `prompt=consent`.
let wantsOffline = false;
// Entra takes the audience from the scope.
const entrasAudience = "api://shop";

const provider = new Provider(issuer, {
  clients: settings.clients,
  jwks: { keys: [{ ...key, kid: "test", alg: "RS256", use: "sig" }] },
  cookies: { keys: ["test"] },
  scopes: ["openid", "offline_access", "profile", "email", "mcp"],
  claims: { openid: ["sub", ...claimNames] },
  conformIdTokenClaims: false,
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...settings.users[sub] }) }),
  extraTokenClaims: (_, token) => settings.users[token.accountId],
  issueRefreshToken: (_, client) => client.grantTypeAllowed("refresh_token") && (like !== "google" || wantsOffline),
  expiresWithSession: () => false,
  // A refresh token works once, and using it again revokes the whole grant.
  rotateRefreshToken: true,
  pkce: { required: () => true },
  ttl: {
    AccessToken: settings.token_seconds,
    Grant: 3600,
    IdToken: 3600,
    Interaction: 600,
    RefreshToken: 3600,
    Session: 3600,
  },
  features: {
    devInteractions: { enabled: false },
    registration: { enabled: settings.registration },
    resourceIndicators: {
      defaultResource: () => (like === "entra" ? entrasAudience : undefined),
      useGrantedResource: () => like === "entra",
      getResourceServerInfo: (_, audience) => ({ audience, scope: "mcp", accessTokenFormat: "jwt" }),
    },
  },
  ...(like === "okta" && okta),
});
provider.use(async (context, next) => {
  if (context.path === "/auth")
    wantsOffline = context.query.access_type === "offline" && context.query.prompt === "consent";
  await next();
  if (context.oidc?.route === "discovery") {
    if (like === "entra" || like === "cognito") delete context.body.code_challenge_methods_supported;
    if (like === "google" || like === "cognito") context.body.scopes_supported = ["openid", "email", "profile"];
    if (like === "entra") {
      Object.assign(context.body, { issuer: `${issuer}/{tenantid}/v2.0`, cloud_instance_name: "microsoftonline.com" });
      delete context.body.authorization_response_iss_parameter_supported;
    }
  }
  if (like !== "entra") return;
  const location = context.response.get("location") ?? "";
  if (location) context.set("location", location.replace(/&iss=[^&]*/, ""));
  const asked = { ...context.query, ...context.oidc?.body };
  if (asked.resource || asked.prompt === "consent") {
    context.status = 400;
    context.body = asked.resource
      ? { error: "invalid_target", error_description: "AADSTS9010010" }
      : { error: "consent_required" };
  }
});
provider.on("grant.success", ({ oidc: { params } }) =>
  grants.push({ type: params.grant_type, resource: params.resource }),
);

async function signIn(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  if (request.method === "GET") {
    response.setHeader("content-type", "text/html");
    response.end('<form method="post"><label>User <input name="user"></label><button>Sign in</button></form>');
    return;
  }
  const accountId = new URLSearchParams(await text(request)).get("user");
  if (!(accountId in settings.users)) {
    await provider.interactionFinished(request, response, { error: "access_denied" });
    return;
  }
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope ?? "");
  for (const resource of [params.resource ?? []].flat()) grant.addResourceScope(resource, "mcp");
  await provider.interactionFinished(request, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}

const serveProvider = provider.callback();
server.on("request", (request, response) => {
  if (request.url === "/test/grants") response.end(JSON.stringify(grants));
  else if (request.url.startsWith("/interaction/"))
    signIn(request, response).catch((error) => response.writeHead(400).end(`${error}`));
  else serveProvider(request, response);
});
process.stdin.on("end", () => process.exit()).resume();
console.log(`issuer ${issuer}`);
