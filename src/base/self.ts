/** Holds an object itself. Through this a getter reaches private fields even if it is called on a user's proxy. */
export const SELF: unique symbol = /* @__PURE__ */ Symbol("self");

export type WithSelf<Self> = { readonly [SELF]: Self };
