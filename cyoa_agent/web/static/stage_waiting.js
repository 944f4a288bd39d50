// The stage of a run that does not exist yet.
import { followStatus } from "./status.js";

followStatus(document.body.dataset.run, (status) => status && location.reload());
