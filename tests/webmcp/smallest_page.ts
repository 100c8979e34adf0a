import { connectWebMcp } from "../../lib/surfaces/webmcp/page/mod.ts";

connectWebMcp();
