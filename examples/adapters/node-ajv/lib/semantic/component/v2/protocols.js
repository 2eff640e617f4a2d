// The table of protocols (component v2 §8).
const text = { type: "string", presence: "required", isSensitive: false };
const integer = { ...text, type: "integer" };
const boolean = { ...text, type: "boolean" };
const secret = { ...text, isSensitive: true };
const defaulted = (member) => ({ ...member, presence: "defaulted" });
const optional = (member) => ({ ...member, presence: "optional" });
const derived = (member) => ({ ...member, presence: "derived" });

const MODEL = { baseURL: text, model: text, apiKey: secret };
const BOT = { baseURL: defaulted(text), botToken: secret };
const SERVER = { host: text, port: integer, url: derived(secret) };

const PROTOCOLS = {
  OPENAI_CHAT_COMPLETIONS: MODEL,
  ANTHROPIC_MESSAGES: MODEL,
  OPENAI_EMBEDDINGS: { ...MODEL, dimensions: integer },
  POSTGRES: { ...SERVER, database: text, username: text, sslMode: text, password: secret },
  REDIS: {
    ...SERVER,
    tls: boolean,
    database: defaulted(integer),
    username: optional(text),
    password: optional(secret),
  },
  S3: {
    endpointURL: text,
    region: text,
    bucket: text,
    accessKeyID: text,
    pathStyle: defaulted(boolean),
    secretAccessKey: secret,
  },
  TELEGRAM_BOT: BOT,
  SLACK_APP: { ...BOT, appToken: secret, signingSecret: secret },
  DISCORD_BOT: { ...BOT, applicationID: text, publicKey: text },
};

export const LOCATORS = ["baseURL", "endpointURL"];
export const membersOf = ({ protocol }) => new Map(Object.entries(PROTOCOLS[protocol]));
