/** Lets the browser draw and take input between two slices of long work. */
export const nextTask = () => new Promise((resolve) => setTimeout(resolve));
