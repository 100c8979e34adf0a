/** A hash of the source in `../page/`. A test keeps it true, and prints the new one when that changes. */
export const BRIDGE_HASH = "6446ba44d31ea7b0";
