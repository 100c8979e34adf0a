import { connectWebMcp, registerLocalTools } from "../../lib/surfaces/webmcp/page/mod.ts";

Object.assign(globalThis, { connectWebMcp, registerLocalTools });
