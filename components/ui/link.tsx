import NextLink from "next/link";
import type { ComponentProps } from "react";

/**
 * Next's link, without prefetching. Every page is rendered on request, so a prefetch would bring none of its content,
 * and would cost the server two requests for each link in view.
 */
export function Link(props: ComponentProps<typeof NextLink>) {
  return <NextLink prefetch={false} {...props} />;
}
