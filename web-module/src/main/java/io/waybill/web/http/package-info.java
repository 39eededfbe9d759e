/** Shared HTTP support: problem documents, parameter parsing, downloads and long polls. */
@NullMarked
package io.waybill.web.http;

import org.jspecify.annotations.NullMarked;
