// Who is signed in. The server enforces access; this only keeps pages from offering what it would refuse.

export const LEVELS = ["member", "viewer", "approver", "developer", "admin", "owner"];

export const me = { name: "", access: "member", roles: [] };

export const may = (level) => LEVELS.indexOf(me.access) >= LEVELS.indexOf(level);
