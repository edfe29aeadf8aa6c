/** Text that would end the data block, add elements or run code if it were ever read as HTML. */
export const markup = (field: string): string =>
  `</script><!--<script>window.ran=1</script><img src=x onerror="window.ran=1"><u data-markup>${field}</u>`
