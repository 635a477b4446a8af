/** A request that can't be carried out. Its message is for the user, and names the cause. */
export class Refusal extends Error {}
