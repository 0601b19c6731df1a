import { propertyOf } from '../hadoop/properties/catalogue.js';

/** Jinja, Go, ERB and CloudFormation-like expressions, and the marks that people replace with sed. */
const PLACEHOLDER =
  /\{[{%]|<%|#\{|%\(\w+\)|\$\(|\{\w+\}|<[A-Za-z][\w .-]{0,60}>|([#@%]|__)[A-Za-z][\w.-]{0,60}\1|\$[A-Za-z_\d]|^`|REPLACE_?ME|CHANGE_?ME|(?:^|-Xm[xsn])[A-Z]{2,20}(?:_[A-Z\d]{1,20})+[kmg]?$/;

const REFERENCE = /\$\{[^}$ ]+\}/g;

/** What YARN or the container's shell expands in a classpath or an environment. */
const LAUNCH_VARIABLE = /\{\{[A-Z_\d]+\}\}|\$[A-Z_\d]+|%[A-Z_\d]+%|<(?:CPS|LOG_DIR)>|^[A-Z_\d]+$/g;

/** JVM options whose argument is a path or a property, and so says nothing about memory. */
const FREE_TEXT_OPTION =
  /(?<=^|\s)-(?:D|Xlog|javaagent|agentlib|agentpath|XX:\w{0,30}(?:Path|File)=)(?:\{\{[^{}]*\}\}|<%[^%]*%>|\S)*/g;

/** The part of a value that mr-tune reasons about. */
export function decidingPart(name: string, value: string): string {
  const type = propertyOf(name)?.type;
  if (type === 'jvm-options') return value.replace(FREE_TEXT_OPTION, '');
  const atLaunch = type === 'classpath' || type === 'environment' || type === 'list';
  return atLaunch && !/^(?:\{\{|\$)\w+\}*$/.test(value)
    ? value.replace(LAUNCH_VARIABLE, '')
    : value;
}

/** Whether a template will fill in the value. Hadoop's own `${…}` is left to the resolver. */
export function isTemplated(name: string, value: string): boolean {
  if (!/[{<#@%$_`]|ME/.test(value)) return false;
  const rest = decidingPart(name, value).replace(REFERENCE, '').trim();
  return rest.includes('${') || PLACEHOLDER.test(rest);
}
