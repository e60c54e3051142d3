// Ends any Node process of the framework tests that tries to reach beyond loopback.

import net from "node:net";

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...args) {
  const [target, host] = args.flat();
  const isFile = typeof target === "string" || Boolean(target.path);
  if (!isFile && (target.host ?? host) !== "127.0.0.1") {
    console.error(`refused to contact ${target.host ?? host}`);
    process.exit(70);
  }
  return connect.apply(this, args);
};
