// Built from frontend/ by scripts/generate. Includes Lit: see lit-license.txt.
var vs=Object.defineProperty;var bs=Object.getOwnPropertyDescriptor;var k=(r,t,e,o)=>{for(var s=o>1?void 0:o?bs(t,e):t,n=r.length-1,a;n>=0;n--)(a=r[n])&&(s=(o?a(t,e,s):a(s))||s);return o&&s&&vs(t,e,s),s};var Me=globalThis,Ue=Me.ShadowRoot&&(Me.ShadyCSS===void 0||Me.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,vt=Symbol(),Qt=new WeakMap,$e=class{constructor(t,e,o){if(this._$cssResult$=!0,o!==vt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(Ue&&t===void 0){let o=e!==void 0&&e.length===1;o&&(t=Qt.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),o&&Qt.set(e,t))}return t}toString(){return this.cssText}},Gt=r=>new $e(typeof r=="string"?r:r+"",void 0,vt),j=(r,...t)=>{let e=r.length===1?r[0]:t.reduce((o,s,n)=>o+(a=>{if(a._$cssResult$===!0)return a.cssText;if(typeof a=="number")return a;throw Error("Value passed to 'css' function must be a 'css' function result: "+a+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(s)+r[n+1],r[0]);return new $e(e,r,vt)},Yt=(r,t)=>{if(Ue)r.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let o=document.createElement("style"),s=Me.litNonce;s!==void 0&&o.setAttribute("nonce",s),o.textContent=e.cssText,r.appendChild(o)}},bt=Ue?r=>r:r=>r instanceof CSSStyleSheet?(t=>{let e="";for(let o of t.cssRules)e+=o.cssText;return Gt(e)})(r):r;var{is:ws,defineProperty:xs,getOwnPropertyDescriptor:$s,getOwnPropertyNames:ks,getOwnPropertySymbols:_s,getPrototypeOf:As}=Object,qe=globalThis,Zt=qe.trustedTypes,Ts=Zt?Zt.emptyScript:"",Ss=qe.reactiveElementPolyfillSupport,ke=(r,t)=>r,_e={toAttribute(r,t){switch(t){case Boolean:r=r?Ts:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,t){let e=r;switch(t){case Boolean:e=r!==null;break;case Number:e=r===null?null:Number(r);break;case Object:case Array:try{e=JSON.parse(r)}catch{e=null}}return e}},He=(r,t)=>!ws(r,t),Jt={attribute:!0,type:String,converter:_e,reflect:!1,useDefault:!1,hasChanged:He};Symbol.metadata??=Symbol("metadata"),qe.litPropertyMetadata??=new WeakMap;var Q=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=Jt){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let o=Symbol(),s=this.getPropertyDescriptor(t,o,e);s!==void 0&&xs(this.prototype,t,s)}}static getPropertyDescriptor(t,e,o){let{get:s,set:n}=$s(this.prototype,t)??{get(){return this[e]},set(a){this[e]=a}};return{get:s,set(a){let i=s?.call(this);n?.call(this,a),this.requestUpdate(t,i,o)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??Jt}static _$Ei(){if(this.hasOwnProperty(ke("elementProperties")))return;let t=As(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(ke("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(ke("properties"))){let e=this.properties,o=[...ks(e),..._s(e)];for(let s of o)this.createProperty(s,e[s])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[o,s]of e)this.elementProperties.set(o,s)}this._$Eh=new Map;for(let[e,o]of this.elementProperties){let s=this._$Eu(e,o);s!==void 0&&this._$Eh.set(s,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let o=new Set(t.flat(1/0).reverse());for(let s of o)e.unshift(bt(s))}else t!==void 0&&e.push(bt(t));return e}static _$Eu(t,e){let o=e.attribute;return o===!1?void 0:typeof o=="string"?o:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let o of e.keys())this.hasOwnProperty(o)&&(t.set(o,this[o]),delete this[o]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Yt(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,o){this._$AK(t,o)}_$ET(t,e){let o=this.constructor.elementProperties.get(t),s=this.constructor._$Eu(t,o);if(s!==void 0&&o.reflect===!0){let n=(o.converter?.toAttribute!==void 0?o.converter:_e).toAttribute(e,o.type);this._$Em=t,n==null?this.removeAttribute(s):this.setAttribute(s,n),this._$Em=null}}_$AK(t,e){let o=this.constructor,s=o._$Eh.get(t);if(s!==void 0&&this._$Em!==s){let n=o.getPropertyOptions(s),a=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:_e;this._$Em=s;let i=a.fromAttribute(e,n.type);this[s]=i??this._$Ej?.get(s)??i,this._$Em=null}}requestUpdate(t,e,o,s=!1,n){if(t!==void 0){let a=this.constructor;if(s===!1&&(n=this[t]),o??=a.getPropertyOptions(t),!((o.hasChanged??He)(n,e)||o.useDefault&&o.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(a._$Eu(t,o))))return;this.C(t,e,o)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:o,reflect:s,wrapped:n},a){o&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,a??e??this[t]),n!==!0||a!==void 0)||(this._$AL.has(t)||(this.hasUpdated||o||(e=void 0),this._$AL.set(t,e)),s===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[s,n]of this._$Ep)this[s]=n;this._$Ep=void 0}let o=this.constructor.elementProperties;if(o.size>0)for(let[s,n]of o){let{wrapped:a}=n,i=this[s];a!==!0||this._$AL.has(s)||i===void 0||this.C(s,void 0,n,i)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(o=>o.hostUpdate?.()),this.update(e)):this._$EM()}catch(o){throw t=!1,this._$EM(),o}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};Q.elementStyles=[],Q.shadowRootOptions={mode:"open"},Q[ke("elementProperties")]=new Map,Q[ke("finalized")]=new Map,Ss?.({ReactiveElement:Q}),(qe.reactiveElementVersions??=[]).push("2.1.2");var xt=globalThis,Xt=r=>r,ze=xt.trustedTypes,eo=ze?ze.createPolicy("lit-html",{createHTML:r=>r}):void 0,$t="$lit$",G=`lit$${Math.random().toFixed(9).slice(2)}$`,kt="?"+G,Es=`<${kt}>`,re=document,Te=()=>re.createComment(""),Se=r=>r===null||typeof r!="object"&&typeof r!="function",_t=Array.isArray,ao=r=>_t(r)||typeof r?.[Symbol.iterator]=="function",wt=`[ 	
\f\r]`,Ae=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,to=/-->/g,oo=/>/g,oe=RegExp(`>|${wt}(?:([^\\s"'>=/]+)(${wt}*=${wt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),so=/'/g,ro=/"/g,io=/^(?:script|style|textarea|title)$/i,At=r=>(t,...e)=>({_$litType$:r,strings:t,values:e}),c=At(1),kr=At(2),_r=At(3),P=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),no=new WeakMap,se=re.createTreeWalker(re,129);function lo(r,t){if(!_t(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return eo!==void 0?eo.createHTML(t):t}var co=(r,t)=>{let e=r.length-1,o=[],s,n=t===2?"<svg>":t===3?"<math>":"",a=Ae;for(let i=0;i<e;i++){let l=r[i],d,h,u=-1,f=0;for(;f<l.length&&(a.lastIndex=f,h=a.exec(l),h!==null);)f=a.lastIndex,a===Ae?h[1]==="!--"?a=to:h[1]!==void 0?a=oo:h[2]!==void 0?(io.test(h[2])&&(s=RegExp("</"+h[2],"g")),a=oe):h[3]!==void 0&&(a=oe):a===oe?h[0]===">"?(a=s??Ae,u=-1):h[1]===void 0?u=-2:(u=a.lastIndex-h[2].length,d=h[1],a=h[3]===void 0?oe:h[3]==='"'?ro:so):a===ro||a===so?a=oe:a===to||a===oo?a=Ae:(a=oe,s=void 0);let m=a===oe&&r[i+1].startsWith("/>")?" ":"";n+=a===Ae?l+Es:u>=0?(o.push(d),l.slice(0,u)+$t+l.slice(u)+G+m):l+G+(u===-2?i:m)}return[lo(r,n+(r[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),o]},Ee=class r{constructor({strings:t,_$litType$:e},o){let s;this.parts=[];let n=0,a=0,i=t.length-1,l=this.parts,[d,h]=co(t,e);if(this.el=r.createElement(d,o),se.currentNode=this.el.content,e===2||e===3){let u=this.el.content.firstChild;u.replaceWith(...u.childNodes)}for(;(s=se.nextNode())!==null&&l.length<i;){if(s.nodeType===1){if(s.hasAttributes())for(let u of s.getAttributeNames())if(u.endsWith($t)){let f=h[a++],m=s.getAttribute(u).split(G),y=/([.?@])?(.*)/.exec(f);l.push({type:1,index:n,name:y[2],strings:m,ctor:y[1]==="."?Be:y[1]==="?"?We:y[1]==="@"?Ke:ae}),s.removeAttribute(u)}else u.startsWith(G)&&(l.push({type:6,index:n}),s.removeAttribute(u));if(io.test(s.tagName)){let u=s.textContent.split(G),f=u.length-1;if(f>0){s.textContent=ze?ze.emptyScript:"";for(let m=0;m<f;m++)s.append(u[m],Te()),se.nextNode(),l.push({type:2,index:++n});s.append(u[f],Te())}}}else if(s.nodeType===8)if(s.data===kt)l.push({type:2,index:n});else{let u=-1;for(;(u=s.data.indexOf(G,u+1))!==-1;)l.push({type:7,index:n}),u+=G.length-1}n++}}static createElement(t,e){let o=re.createElement("template");return o.innerHTML=t,o}};function ne(r,t,e=r,o){if(t===P)return t;let s=o!==void 0?e._$Co?.[o]:e._$Cl,n=Se(t)?void 0:t._$litDirective$;return s?.constructor!==n&&(s?._$AO?.(!1),n===void 0?s=void 0:(s=new n(r),s._$AT(r,e,o)),o!==void 0?(e._$Co??=[])[o]=s:e._$Cl=s),s!==void 0&&(t=ne(r,s._$AS(r,t.values),s,o)),t}var Fe=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:o}=this._$AD,s=(t?.creationScope??re).importNode(e,!0);se.currentNode=s;let n=se.nextNode(),a=0,i=0,l=o[0];for(;l!==void 0;){if(a===l.index){let d;l.type===2?d=new ce(n,n.nextSibling,this,t):l.type===1?d=new l.ctor(n,l.name,l.strings,this,t):l.type===6&&(d=new Ve(n,this,t)),this._$AV.push(d),l=o[++i]}a!==l?.index&&(n=se.nextNode(),a++)}return se.currentNode=re,s}p(t){let e=0;for(let o of this._$AV)o!==void 0&&(o.strings!==void 0?(o._$AI(t,o,e),e+=o.strings.length-2):o._$AI(t[e])),e++}},ce=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,o,s){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=o,this.options=s,this._$Cv=s?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=ne(this,t,e),Se(t)?t===p||t==null||t===""?(this._$AH!==p&&this._$AR(),this._$AH=p):t!==this._$AH&&t!==P&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):ao(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==p&&Se(this._$AH)?this._$AA.nextSibling.data=t:this.T(re.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:o}=t,s=typeof o=="number"?this._$AC(t):(o.el===void 0&&(o.el=Ee.createElement(lo(o.h,o.h[0]),this.options)),o);if(this._$AH?._$AD===s)this._$AH.p(e);else{let n=new Fe(s,this),a=n.u(this.options);n.p(e),this.T(a),this._$AH=n}}_$AC(t){let e=no.get(t.strings);return e===void 0&&no.set(t.strings,e=new Ee(t)),e}k(t){_t(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,o,s=0;for(let n of t)s===e.length?e.push(o=new r(this.O(Te()),this.O(Te()),this,this.options)):o=e[s],o._$AI(n),s++;s<e.length&&(this._$AR(o&&o._$AB.nextSibling,s),e.length=s)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let o=Xt(t).nextSibling;Xt(t).remove(),t=o}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},ae=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,o,s,n){this.type=1,this._$AH=p,this._$AN=void 0,this.element=t,this.name=e,this._$AM=s,this.options=n,o.length>2||o[0]!==""||o[1]!==""?(this._$AH=Array(o.length-1).fill(new String),this.strings=o):this._$AH=p}_$AI(t,e=this,o,s){let n=this.strings,a=!1;if(n===void 0)t=ne(this,t,e,0),a=!Se(t)||t!==this._$AH&&t!==P,a&&(this._$AH=t);else{let i=t,l,d;for(t=n[0],l=0;l<n.length-1;l++)d=ne(this,i[o+l],e,l),d===P&&(d=this._$AH[l]),a||=!Se(d)||d!==this._$AH[l],d===p?t=p:t!==p&&(t+=(d??"")+n[l+1]),this._$AH[l]=d}a&&!s&&this.j(t)}j(t){t===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},Be=class extends ae{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===p?void 0:t}},We=class extends ae{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==p)}},Ke=class extends ae{constructor(t,e,o,s,n){super(t,e,o,s,n),this.type=5}_$AI(t,e=this){if((t=ne(this,t,e,0)??p)===P)return;let o=this._$AH,s=t===p&&o!==p||t.capture!==o.capture||t.once!==o.once||t.passive!==o.passive,n=t!==p&&(o===p||s);s&&this.element.removeEventListener(this.name,this,o),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},Ve=class{constructor(t,e,o){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=o}get _$AU(){return this._$AM._$AU}_$AI(t){ne(this,t)}},po={M:$t,P:G,A:kt,C:1,L:co,R:Fe,D:ao,V:ne,I:ce,H:ae,N:We,U:Ke,B:Be,F:Ve},Ps=xt.litHtmlPolyfillSupport;Ps?.(Ee,ce),(xt.litHtmlVersions??=[]).push("3.3.3");var Qe=(r,t,e)=>{let o=e?.renderBefore??t,s=o._$litPart$;if(s===void 0){let n=e?.renderBefore??null;o._$litPart$=s=new ce(t.insertBefore(Te(),n),n,void 0,e??{})}return s._$AI(r),s};var Tt=globalThis,z=class extends Q{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Qe(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return P}};z._$litElement$=!0,z.finalized=!0,Tt.litElementHydrateSupport?.({LitElement:z});var Cs=Tt.litElementPolyfillSupport;Cs?.({LitElement:z});(Tt.litElementVersions??=[]).push("4.2.2");var Rs={attribute:!0,type:String,converter:_e,reflect:!1,hasChanged:He},Os=(r=Rs,t,e)=>{let{kind:o,metadata:s}=e,n=globalThis.litPropertyMetadata.get(s);if(n===void 0&&globalThis.litPropertyMetadata.set(s,n=new Map),o==="setter"&&((r=Object.create(r)).wrapped=!0),n.set(e.name,r),o==="accessor"){let{name:a}=e;return{set(i){let l=t.get.call(this);t.set.call(this,i),this.requestUpdate(a,l,r,!0,i)},init(i){return i!==void 0&&this.C(a,void 0,r,i),i}}}if(o==="setter"){let{name:a}=e;return function(i){let l=this[a];t.call(this,i),this.requestUpdate(a,l,r,!0,i)}}throw Error("Unsupported decorator location: "+o)};function I(r){return(t,e)=>typeof e=="object"?Os(r,t,e):((o,s,n)=>{let a=s.hasOwnProperty(n);return s.constructor.createProperty(n,o),a?Object.getOwnPropertyDescriptor(s,n):void 0})(r,t,e)}function S(r){return I({...r,state:!0,attribute:!1})}var ie=(r,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(r,t,e),e);function uo(r,t){return(e,o,s)=>{let n=a=>a.renderRoot?.querySelector(r)??null;if(t){let{get:a,set:i}=typeof o=="object"?e:s??(()=>{let l=Symbol();return{get(){return this[l]},set(d){this[l]=d}}})();return ie(e,o,{get(){let l=a.call(this);return l===void 0&&(l=n(this),(l!==null||this.hasUpdated)&&i.call(this,l)),l}})}return ie(e,o,{get(){return n(this)}})}}var U={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},Y=r=>(...t)=>({_$litDirective$:r,values:t}),F=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,o){this._$Ct=t,this._$AM=e,this._$Ci=o}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:js}=po,ho=r=>r;var fo=r=>r.strings===void 0,mo=()=>document.createComment(""),de=(r,t,e)=>{let o=r._$AA.parentNode,s=t===void 0?r._$AB:t._$AA;if(e===void 0){let n=o.insertBefore(mo(),s),a=o.insertBefore(mo(),s);e=new js(n,a,r,r.options)}else{let n=e._$AB.nextSibling,a=e._$AM,i=a!==r;if(i){let l;e._$AQ?.(r),e._$AM=r,e._$AP!==void 0&&(l=r._$AU)!==a._$AU&&e._$AP(l)}if(n!==s||i){let l=e._$AA;for(;l!==n;){let d=ho(l).nextSibling;ho(o).insertBefore(l,s),l=d}}}return e},Z=(r,t,e=r)=>(r._$AI(t,e),r),Ls={},pe=(r,t=Ls)=>r._$AH=t,go=r=>r._$AH,Ge=r=>{r._$AR(),r._$AA.remove()};var yo=Y(class extends F{constructor(){super(...arguments),this.key=p}render(r,t){return this.key=r,t}update(r,[t,e]){return t!==this.key&&(pe(r),this.key=t),e}});var Ye="/run-once",St=["automations","history","waiting","letters","breakers","webhooks"];function vo(){return`${location.pathname}/`.startsWith(`${Ye}/`)}function Pe(){let[r,t]=location.pathname.slice(Ye.length+1).split("/"),e=[...new URLSearchParams(location.search)].filter(([,n])=>n),o=Object.fromEntries(e),s=St.find(n=>n===r);return s?{tab:s,id:t||void 0,params:o}:{tab:"automations",params:o}}function C(r,t={}){let e=Object.entries(t).filter(o=>!!o[1]);return`${Ye}/${r}${e.length?"?":""}${new URLSearchParams(e).toString()}`}function J(r,t){return`${Ye}/${r}/${t}`}function Ce({tab:r,params:t},e){let o=C(r,{...t,page:void 0,as_of:void 0,...e});history.replaceState(history.state,"",o),window.dispatchEvent(new CustomEvent("location-changed",{detail:{replace:!0}}))}function M({params:r},t){return/^[1-9]\d{0,6}$/.test(r.page??"")?(Number(r.page)-1)*t:0}function bo({entity_id:r,item_id:t}){let e=t?`edit/${encodeURIComponent(t)}`:`show/${r}`;return`/config/${B(r)}/${e}`}function wo({entity_id:r,item_id:t,run_id:e}){return!r||!t||!e?void 0:`${`/config/${B(r)}/trace/${encodeURIComponent(t)}`}?run_id=${encodeURIComponent(e)}`}function B(r){return r.startsWith("script.")?"script":"automation"}var Ze=class{constructor(t,e){this.hass=t;this.locale=e}ask(t,e){return this.send(`run_once/${t}`,e)}createCloudAddress(t){return this.send("cloud/cloudhook/create",{webhook_id:t})}async cancel(t){let e={domain:"run_once",service:"cancel",service_data:t};return(await this.send("call_service",{...e,return_response:!0})).response}namesOf(t){let e=this.hass.states;return t.map(o=>e[o]?.attributes.friendly_name??o).join(", ")}resetBreaker(t){return this.callAction("reset_breaker",{breaker:t})}async changeSettings(t,e){let{errors:o}=await this.ask("settings",{entity_id:t,changes:e,save:!0}),[s]=Object.values(o);if(s)throw Object.assign(new Error,s)}get userId(){return this.hass.user?.id}automation(t,e){return this.send("call_service",{domain:"automation",service:t,service_data:e})}async editAutomation(t,e,o){try{return await this.hass.callApi(t,`config/automation/config/${e}`,o),!0}catch(s){let{status_code:n,body:a}=s;if(n===404||n===500)return!1;throw new Error(a?.message,{cause:s})}}async texts(t){let e=await this.hass.loadBackendTranslation(t,"run_once");return(o,s)=>e(`component.run_once.${t}.${o}`,s)}async actionNames(){let t=await this.hass.loadBackendTranslation("services");return e=>t(`component.${e.replace(".",".services.")}.name`)}stateText(t,e){let o=this.hass.states[t];return o?this.hass.formatEntityState(o,e):e}async hasTrace({entity_id:t,item_id:e,run_id:o}){if(!e)return!1;let s={domain:B(t),item_id:e};return(await this.send("trace/list",s)).some(a=>a.run_id===o)}async explain(t){let e=t;return e.message?e.translation_domain!=="run_once"||!e.translation_key?e.message:(await this.texts("exceptions"))(`${e.translation_key}.message`,e.translation_placeholders)||e.message:this.locale.t("lost")}callAction(t,e){return this.send("call_service",{domain:"run_once",service:t,service_data:e})}send(t,e){return this.hass.connection.sendMessagePromise({type:t,...e})}};function xo(r,t){return r?.locale!==t.locale||r.config!==t.config||r.user!==t.user}function $(r,t){customElements.get(r)||customElements.define(r,t)}var $o={"offer.title":"No phone is told when something fails","offer.text":"Choose a phone, and it hears when an automation cannot finish.","offer.phone":"Phone","offer.make":"Alert this phone","offer.alias":"Run Once alert","offer.made":"The alert is set up, and a test is on its way to {name}.","offer.edit":"Edit the alert","offer.off":"Your alert “{name}” is switched off.","offer.switch_on":"Switch it on","offer.no_phone":"Sign in to the Home Assistant app on your phone, and come back here. For an email or another kind of message, use the blueprint “Run Once: dead letter alert”.","offer.blueprints":"Open the blueprints","offer.yaml":"Home Assistant's editor cannot save automations in this home. Add this to your automations in YAML, and reload them:"};var ko={"automations.none":"There are no automations yet.","automations.create":"Create one under Settings. It will then be here, with a switch that protects it.","automation.gone":"This automation or script no longer exists.","start.title":"Start with one automation that matters","start.text":"Turn on its switch. Run Once then stops its duplicates, retries what fails, and tells you when something did not happen. You need not edit it, and the switch undoes it.","protect.named":"Protect {title}",protected:"Protected","protected.not":"Not protected","protected.by_steps":"Protected by its own steps or its blueprint","protected.by_trigger":"Protected by its trigger, with the default settings","protected.no_id":"It has no id, so it cannot be protected. Add an id to its YAML, and reload.","protected.later":"Protected when it runs again","cannot_run.off":"Switched off","cannot_run.off.text":"This automation is switched off in Home Assistant, so it does not run.","cannot_run.invalid":"Has an error","cannot_run.invalid.text":"Home Assistant cannot load it, so it does not run. Open it to see the error.","all.select":"Select all","all.count":"{count} in this list","all.on.title":["Protect 1 more?","Protect these {count}?"],"all.on.text":"Leave out what fires many times a second, since each run is written to the disk.","all.on.yes":"Protect","all.off.title":"Stop protecting these {count}?","all.off.text":"Their retries end. Their settings are kept.","all.off.yes":"Stop protecting",last_30_days:"Last 30 days",today:"Today","tally.none":"No runs","tally.done":["1 done","{count} done"],"tally.failed":["1 failed or in doubt","{count} failed or in doubt"],"tally.other":["1 other","{count} others"]};var _o={"breakers.none":"No breakers","breakers.none.hint":"A breaker stops an automation for a while after several failures in a row. Ask for one in the automation's settings.","state.closed":"Closed: work passes","state.open":"Open: work is stopped","state.half_open":"Half open: the next run is a test","state.paused":"Paused",failures:["1 failure","{count} failures"],next_probe:"next test {time}",reset:"Reset",pause:"Pause",resume:"Resume"};var Ao={"diagnose.title":"What went wrong","diagnose.again":"Check again","diagnose.nothing":"Its runs of the last 30 days show no fault.","finding.times":["seen once","seen {count} times"],"cure.apply":"Apply the cure",compare:"Compare the two",run:"Run {number}"};var To={"card.description":"Counts of dead letters, waiting work and duplicates, and the breakers that stop work.","card.more":["and 1 more","and {count} more"],automations:"Automations",history:"History",letters:"Dead letters",breakers:"Breakers",webhooks:"Webhooks",waiting:"Waiting",duplicates:"Duplicates",loading:"Loading…",back:"Back",cancel:"Cancel",dismiss:"Dismiss",lost:"The connection was lost before the answer came. Check the result before you try again.","problem.closed":"Run Once is not running. It is starting or reloading, or it has been disabled.","problem.disconnected":"There is no connection to Home Assistant.","problem.unreachable":"Run Once cannot reach its database.","problem.disk_full":"The disk of Run Once's database is full.","problem.read_only":"Run Once cannot write to its database.","problem.damaged":"Run Once's database is damaged.","problem.no_driver":"Run Once cannot install its PostgreSQL driver.","problem.moving":"Run Once cannot move its records out of the old database.","problem.wrong_password":"PostgreSQL refuses Run Once's password.","problem.newer":"Run Once's database is from a newer release.","problem.replaced":"Run Once's database has lost its records.",outage:"Some events, such as those with a key of yours, wait until it is back.","open.automation":"Open automation","open.script":"Open script","open.trace":"Open trace","open.repairs":"Open Repairs","open.breakers":"Show the breakers","open.history":"Show its history","search.key":"Search names and errors","search.name":"Search by name",no_match:"Nothing matches.","scope.all":"All automations",reason:"Cause","reason.all":"All causes",outcome:"Result","outcome.all":"All results","page.range":"{from}–{to} of {total}","page.first":"First page","page.previous":"Previous page","page.next":"Next page","page.last":"Last page",attempts:"Attempts",automation:"Automation",context:"Context",data:"Data",differs:"differs",digest:"Data hash",error:"Error",latest_error:"Latest error",repeats:"A replay repeats",first_error:"First error",instance:"Instance",key:"Key",mode:"Mode",payload:"Event data","payload.cut":"The data is cut short here. The action run_once.list_dead_letters gives all of it.",script:"Script",step:"Step","step.at":"{action} (step {place})",time:"Time",trigger:"Trigger",trigger_id:"Trigger ID"};var So={"history.none":"Nothing has run yet.","history.none.hint":"Each run of a protected automation will be here.","history.limits":"The history keeps 30 days, and 100,000 operations at most.","operation.gone":"This operation is not in the history.","attempts.count":["1 attempt","{count} attempts"],"duplicates.count":["1 duplicate","{count} duplicates"],"outcome.done":"Done","outcome.running":"Running","outcome.waiting":"Waiting","outcome.failed":"Failed","outcome.in_doubt":"In doubt","outcome.expired":"Too late","outcome.rejected":"Rejected","outcome.bad_key":"Bad key","outcome.conflict":"Conflict","outcome.undeliverable":"Could not start","outcome.resolved":"Marked done","outcome.cancelled":"Cancelled","outcome.discarded":"Discarded","outcome.replaced":"Replaced","outcome.switched_off":"Switched off","outcome.timed_out":"Timed out","outcome.released":"Nothing to do","outcome.moved":"Moved",timeline:"Timeline","timeline.none":"The history has no steps for it.",arrived:"The event arrived","attempt.number":"Attempt {number}","result.done":"Done","result.sent":"Sent to the device","result.failed":"Failed","result.in_doubt":"In doubt","result.unavailable":"Its target was unavailable","result.ignored":"Failed, and the run went on","result.expired":"Too late, so it was left out","result.dropped":"Not started, because it was already running","result.timed_out":"Timed out","result.replaced":"A newer command took over","duplicate.stopped":"A duplicate was stopped","duplicate.different":"It carried other data. If these were two real events, the key must tell them apart.","duplicate.first":"First","duplicate.this":"Duplicate","duplicates.more":["1 other duplicate was stopped","{count} other duplicates were stopped"],"waiting.due":"Goes on at {time}","waiting.deadline":"Gives up at {time}","waits_for.retry":"Waiting for its next attempt","waits_for.outage":"Waiting for its destination to work again","waits_for.turn":"Waiting for its turn","waits_for.breaker":"Waiting for its breaker","waits_for.entity":"Waiting for a device","waits_for.wait":"In a delay or a wait","history.recent":"Recent runs","history.since":"From","history.until":"To","duplicates.any":"All runs","duplicates.only":"With duplicates",reply:"The server's answer",started:"This started the run","started.manual":"Run by hand","started.action":"Called by an action","started.conversation":"A sentence to Assist","started.dead_letters":"New dead letters","started.device":"Device","started.event":"Event","started.file":"A new file","started.homeassistant":"Home Assistant","started.item":"An imported item","started.mqtt":"MQTT message","started.persistent_notification":"Notification","started.sun":"Sun","started.tag":"Tag scanned","started.template":"Template","started.time":"Time","started.time_pattern":"Time pattern","started.webhook":"Webhook","moment.sunrise":"sunrise","moment.sunset":"sunset","moment.start":"start","moment.end":"end","moment.shutdown":"shutdown","moment.finished":"finished","trigger.for":"{change}, for {duration}","step_name.wait":"Wait","step_name.fire an event":"Fire an event","step_name.send a message":"Send a message","step_name.send a request":"Send a request","step_name.run a command":"Run a command","step_name.run a script":"Run a script",stopped:"Stopped","stopped.same_key":"An earlier event had the same key.","stopped.same_event":"The same event had already come.","stopped.window":"It repeated an event from just before.","stopped.period":"The automation has already run in this period.","stopped.cooldown":"It came during the cooldown after a run.","stopped.returned":"The device only came back after being unavailable.","stopped.dropout":"The device only became unavailable.","stopped.no_news":"Nothing new had happened: an old event came again, or the device went offline.","stopped.two_triggers":"Two triggers fired for one event.","stopped.caught_up":"The event had already been made up for after a restart.","stopped.in_doubt":"An earlier event with its key is in doubt, and waits for your answer.","stopped.conflict":"An earlier event had the same key and other data.","stopped.until":"Such events are stopped until {time}.","duplicate.named":"Stopped: {event}"};var Eo={letter:"This was not done","letters.none":"No dead letters","letters.none.hint":"Work that fails for good, or that may not have happened, waits here for you.","letters.count":["1 dead letter","{count} dead letters"],"letters.show_all":"Show all {count}","letter.answered":"Your answer has been taken, and the work is going on.",urgent:"Urgent",devices:"Device","explain.resolve.rest":"This records that the failed step did happen.","rest.left":["Steps after it have not run:","{count} have later steps that have not run:"],"rest.go_on":"Mark done and run the rest","rest.skip":"Mark done without the rest","rest.skipped":"The later steps were left out.","replay.goes_on":["That step is done, and the run goes on after its wait.","{count} runs are past that step, and go on after their waits."],"obstacle.no_label":"Its automation or script lost the label Run Once.",retrying:"Retrying","retrying.hint":"Run Once is still trying it by itself.","meaning.failed":"It failed, and the failed step took no effect.","meaning.in_doubt":"A step began, and nobody knows whether it took effect. Check for yourself, then answer.","meaning.expired":"Its time ran out before it could be done.","meaning.rejected":"It was held back, because its calls had kept failing or were paused.","meaning.bad_key":"Nothing ran, because the event lacked the value that tells it from other events.","meaning.conflict":"Nothing ran, because an earlier event had the same ID and other data.","meaning.undeliverable":"Its automation could not be started again.","obstacle.missing":"Its automation or script no longer exists, or is not valid.","obstacle.unknown_internals":"Run Once cannot steer the runs of this Home Assistant version.","obstacle.off":"Its automation is switched off.","obstacle.conditions":"The conditions of its automation no longer hold.","obstacle.mode":"Its automation or script was already running, and its mode allows no more.","obstacle.error":"Its run failed before it got to this work.","obstacle.stopped":"Its run ended before it got to this work.","doubt.question":"Did it happen?","doubt.happened":"It happened","doubt.happened.effect":"Marks it done. The step is not repeated.","doubt.happened.resume":"Marks this step done, and runs the steps after it.","doubt.not":"It did not: do it now","doubt.not.effect":"Runs it from this step on, and skips the automation's conditions.","doubt.not.restart":"It cannot go on from this step, so it starts again and repeats the steps that were done. It skips the automation's conditions.","doubt.forget":"Forget it",replay:"Replay",resolve:"Mark done",discard:"Discard",force:"Force replay","all.replay":"Replay all","all.resolve":"Mark all done","all.discard":"Discard all","confirm.replay":["Replay this dead letter?","Replay {count} dead letters?"],"confirm.resolve":["Mark this dead letter done?","Mark {count} dead letters done?"],"confirm.discard":["Discard this dead letter?","Discard {count} dead letters?"],"confirm.force":["Force the replay of this dead letter?","Force the replay of {count} dead letters?"],"explain.replay":"The saved event goes through its automation again. Steps that are done are not repeated.","explain.resolve":"This records that the work did happen. Nothing runs, and the saved event is deleted.","explain.discard":"The work is given up, and the saved event is deleted. This cannot be undone.","explain.force":"A forced replay skips the automation's conditions. It also runs if the work has been done or replaced since. If finished steps have been edited, it repeats them.","warn.in_doubt":"These may have taken effect. Those that could act twice are left, and you are asked about them next.","force.in_doubt":"This may act twice. Force it only if you have checked that the work did not happen.","force.replaced":"This carries out an old command after a newer one, and may undo it.","force.pair":"This makes the failed call, and then the calls that followed it a second time.","force.touched":"This may undo what a person or an automation has done since.","force.done_since":"The work has been done, so this will act twice.","force.conditions":"The conditions do not hold now. Force it only if the work is still wanted.","replay.running":["Running…","Replaying: {ended} of {count} have ended."],"replay.done":["It ran, and is done.","{count} ran, and are done."],"replay.setback":"It failed again, and is being retried: {error}","replay.closed":["1 letter was closed in another way.","{count} letters were closed in another way."],"replay.failed":["1 letter is still not done: {error}","{count} letters are still not done. For example: {error}"],"done.resolve":["1 letter marked done.","{count} letters marked done."],"done.discard":["1 letter discarded.","{count} letters discarded."],"skipped.replay":["1 letter was not replayed.","{count} letters were not replayed."],"skipped.resolve":["1 letter was not marked done.","{count} letters were not marked done."],"skipped.discard":["1 letter was not discarded.","{count} letters were not discarded."],"why.unknown":"The record no longer exists.","why.closed":"The work had already been done or discarded.","why.in_progress":"An attempt is under way or waiting.","why.not_replayable":"No trigger was saved, so there is nothing to replay. Send the event again yourself.","why.breaker":"The breaker is open or paused. Reset or resume it first.","why.in_doubt":"The work may have taken effect, and there is no verification to tell.","why.replaced":"A newer command has been given for the same thing.","why.pair":"A later step may have undone the failed step, so these calls would be made again:","why.touched":"Since then, these have been changed or have got another command:","why.done_since":"The same event has been dealt with since."};var Po={settings:"Settings","settings.hint":"None is needed. An empty field has its default.","settings.advanced":"Advanced","settings.undo":"Undo changes","settings.unsaved":"Not saved yet.","settings.saved":"Saved.","settings.refused":"Not saved. Correct the marked fields.","key.hint":"A template that gives the same value for two events that are the same. Without one, Run Once goes by the trigger.","key.example":"For example: {example}","key.result":"For the last event ({at}), the key is: {value}","key.failed":"The last event ({at}) would not have run.","key.untried":"There is no recent event to try this key on. After the next, its result shows here.","key.fixed":"Every event has this same key, so one runs and all others are ignored until the key is forgotten. A cooldown does that more simply.","script.none":"Nothing","period.none":"No limit","period.hour":"Hour","period.day":"Day","period.week":"Week","period.month":"Month",unit:"Unit","unit.seconds":"seconds","unit.minutes":"minutes","unit.hours":"hours","unit.days":"days","unit.forever":"forever",save:"Save",save_and_protect:"Save and protect"};var Co={"waiting.none":"Nothing is waiting","waiting.none.hint":"A run that is in a delay, or waits for a retry or a device, is listed here until it ends.","waiting.since":"Started at {time}","waits_for.step":"In the middle of a step","cancel.name":"Cancel {name}","cancel.one":"Cancel this run","cancel.all":"Cancel all its runs","cancel.keep":"Let it go on","cancel.question":"Cancel this run?","cancel.explain":"Its remaining steps are not taken, and nothing is tried again.","cancel.explain.letter":"Its dead letter is discarded.","cancel.explain.finishes":"It stops waiting, and takes its last steps now.","cancel.stays":"These stay as the run has set them: {devices}","cancel.done":["1 run was cancelled.","{count} runs were cancelled."],"cancel.finishing":["1 run is taking its last steps.","{count} runs go on to their last steps."],"cancel.nothing":"It had already ended.","cancel.cannot":"It always finishes","held.key":"The same event is ignored until {time}.","held.key.forever":"The same event is ignored for ever.","held.cooldown":"Its cooldown lasts until {time}. Until then, events are ignored.","held.free":"Let it run again","held.freed":"The next event can run it again."};var Ro={"webhooks.none":"No webhooks","webhooks.none.hint":"A webhook is an address at which another service tells your home that something happened. Give an automation the trigger “Webhook with an answer”, and its address will be here.","webhooks.secret":"Paste an address into the service that should start the automation. Keep it private: whoever knows it can send to it.","webhook.off":"Switched off","webhook.invalid":"Not working: the automation has a mistake","webhook.forwards":"Forwards to {to}","webhook.local":"From your own network only","webhook.anywhere":"From anywhere","webhook.signed":"The sender needs the secret","webhook.unsigned":"No secret is needed","webhook.no_url":"This is the address in your browser, and the sender may not reach it. Set the right one under Settings > System > Network.","webhook.no_cloud":"Or sign in to Home Assistant Cloud, which can give this webhook an address.","webhook.cloud":"Address through Home Assistant Cloud","webhook.cloud.create":"Get an address from Home Assistant Cloud","webhook.quiet":"No event has come since Home Assistant started.","webhook.taken":"Last event: {time}.","webhook.refused":"Last turned away: {time}.","webhook.refusal.unknown":"It came from outside your network. To allow that, switch off “Local senders only” in the automation.","webhook.refusal.unsigned":"It came without the secret. Enter the secret in the sending service. If it is there already, fill in “Header with the secret” in the automation.","webhook.refusal.wrong_signature":"Its secret did not match. Enter the same secret in the automation and in the sending service.","webhook.refusal.stale_signature":"It was signed too long ago. Check the clocks of Home Assistant and of the sender.","webhook.refusal.bad_body":"Its content could not be read. The sender was told why.","webhook.refusal.too_large":"It was larger than 1 MB.","webhook.refusal.too_slow":"It took too long to arrive.",address:"Address",copy:"Copy",copied:"Copied"};var Et={...$o,...ko,..._o,...Ao,...To,...So,...Eo,...Po,...Co,...Ro};var Oo={"offer.title":"Ningún teléfono recibe aviso cuando algo falla","offer.text":"Elige un teléfono, y recibirá un aviso cuando una automatización no pueda terminar.","offer.phone":"Teléfono","offer.make":"Avisar a este teléfono","offer.alias":"Alerta de Run Once","offer.made":"La alerta está lista, y una prueba va de camino a {name}.","offer.edit":"Editar la alerta","offer.off":"Tu alerta «{name}» está desactivada.","offer.switch_on":"Activarla","offer.no_phone":"Inicia sesión en la aplicación de Home Assistant en tu teléfono, y vuelve aquí. Para un correo u otro tipo de mensaje, usa el plano «Run Once: dead letter alert».","offer.blueprints":"Abrir los planos","offer.yaml":"El editor de Home Assistant no puede guardar automatizaciones en esta casa. Añade esto a tus automatizaciones en YAML, y recárgalas:"};var jo={"automations.none":"Todavía no hay automatizaciones.","automations.create":"Crea una en Configuración. Después aparecerá aquí, con un interruptor para protegerla.","automation.gone":"Esta automatización o este script ya no existe.","start.title":"Empieza por una automatización importante","start.text":"Activa su interruptor. Run Once detendrá sus duplicados, reintentará lo que falle y te avisará cuando algo no se haya hecho. No hace falta editarla, y el interruptor lo deshace.","protect.named":"Proteger {title}",protected:"Con protección","protected.not":"Sin protección","protected.by_steps":"Con la protección de sus propios pasos o de su plano","protected.by_trigger":"Con la protección de su desencadenante y los ajustes predeterminados","protected.no_id":"No tiene id, así que no se puede proteger. Añade un id a su YAML y recarga.","protected.later":"Con protección cuando vuelva a funcionar","cannot_run.off":"Desactivada","cannot_run.off.text":"Esta automatización está desactivada en Home Assistant, así que no se ejecuta.","cannot_run.invalid":"Tiene un error","cannot_run.invalid.text":"Home Assistant no puede cargar su configuración, así que no se ejecuta. El editor muestra el error.","all.select":"Seleccionar todo","all.count":"{count} en esta lista","all.on.title":["¿Proteger 1 más?","¿Proteger estas {count}?"],"all.on.text":"Deja fuera lo que se dispara muchas veces por segundo, ya que cada ejecución se escribe en el disco.","all.on.yes":"Proteger","all.off.title":"¿Dejar de proteger estas {count}?","all.off.text":"Sus reintentos terminan. Sus ajustes se conservan.","all.off.yes":"Dejar de proteger",last_30_days:"Últimos 30 días",today:"Hoy","tally.none":"Sin ejecuciones","tally.done":["1 hecha","{count} hechas"],"tally.failed":["1 fallida o en duda","{count} fallidas o en duda"],"tally.other":["1 con otro resultado","{count} con otro resultado"]};var Lo={"breakers.none":"No hay disyuntores","breakers.none.hint":"Un disyuntor detiene un rato una automatización tras varios fallos seguidos. Pide uno en los ajustes de la automatización.","state.closed":"Cerrado: el trabajo pasa","state.open":"Abierto: el trabajo se detiene","state.half_open":"Semiabierto: la próxima ejecución es una prueba","state.paused":"En pausa",failures:["1 fallo","{count} fallos"],next_probe:"próxima prueba: {time}",reset:"Restablecer",pause:"Pausar",resume:"Reanudar"};var No={"diagnose.title":"Qué ha ido mal","diagnose.again":"Revisar","diagnose.nothing":"Sus ejecuciones de los últimos 30 días no muestran ningún fallo.","finding.times":["visto 1 vez","visto {count} veces"],"cure.apply":"Aplicar la solución",compare:"Comparar las dos",run:"Ejecución {number}"};var Do={"card.description":"Cuenta las cartas muertas, el trabajo en espera y los duplicados, y muestra los disyuntores que detienen trabajo.","card.more":["y 1 más","y {count} más"],automations:"Automatizaciones",history:"Historial",letters:"Cartas muertas",breakers:"Disyuntores",webhooks:"Webhooks",waiting:"En espera",duplicates:"Duplicados",loading:"Cargando…",back:"Atrás",cancel:"Cancelar",dismiss:"Cerrar",lost:"La conexión se perdió antes de la respuesta. Comprueba el resultado antes de volver a intentarlo.","problem.closed":"Run Once no está en marcha. Se está iniciando o recargando, o se ha deshabilitado.","problem.disconnected":"No hay conexión con Home Assistant.","problem.unreachable":"Run Once no puede acceder a su base de datos.","problem.disk_full":"El disco de la base de datos de Run Once está lleno.","problem.read_only":"Run Once no puede escribir en su base de datos.","problem.damaged":"La base de datos de Run Once está dañada.","problem.no_driver":"Run Once no puede instalar su controlador de PostgreSQL.","problem.moving":"Run Once no puede trasladar sus registros desde la base de datos anterior.","problem.wrong_password":"PostgreSQL rechaza la contraseña de Run Once.","problem.newer":"La base de datos de Run Once es de una versión más reciente.","problem.replaced":"La base de datos de Run Once ha perdido sus registros.",outage:"Algunos eventos, como los que tienen una clave tuya, esperan hasta que vuelva.","open.automation":"Abrir la automatización","open.script":"Abrir el script","open.trace":"Abrir la traza","open.repairs":"Abrir Reparaciones","open.breakers":"Ver los disyuntores","open.history":"Ver su historial","search.key":"Buscar nombres y errores","search.name":"Buscar por nombre",no_match:"Nada coincide.","scope.all":"Origen: todos",reason:"Causa","reason.all":"Causa: todas",outcome:"Resultado","outcome.all":"Estado: todos","page.range":"{from}–{to} de {total}","page.first":"Primera página","page.previous":"Página anterior","page.next":"Página siguiente","page.last":"Última página",attempts:"Intentos",automation:"Automatización",context:"Contexto",data:"Datos",differs:"difiere",digest:"Hash de datos",error:"Error",latest_error:"Último error",repeats:"Un reenvío repite",first_error:"Primer error",instance:"Instancia",key:"Clave",mode:"Modo",payload:"Datos del evento","payload.cut":"Aquí los datos están recortados. La acción run_once.list_dead_letters los da completos.",script:"Script",step:"Paso","step.at":"{action} (paso {place})",time:"Hora",trigger:"Desencadenante",trigger_id:"ID del desencadenante"};var Io={"history.none":"Todavía no se ha ejecutado nada.","history.none.hint":"Aquí aparecerá cada ejecución de una automatización protegida.","history.limits":"El historial guarda 30 días, y 100.000 operaciones como máximo.","operation.gone":"Esta operación no está en el historial.","attempts.count":["1 intento","{count} intentos"],"duplicates.count":["1 duplicado","{count} duplicados"],"outcome.done":"Hecha","outcome.running":"En curso","outcome.waiting":"En espera","outcome.failed":"Fallida","outcome.in_doubt":"En duda","outcome.expired":"Caducada","outcome.rejected":"Rechazada","outcome.bad_key":"Clave no válida","outcome.conflict":"Conflicto","outcome.undeliverable":"No se inició","outcome.resolved":"Marcada como hecha","outcome.cancelled":"Cancelada","outcome.discarded":"Descartada","outcome.replaced":"Sustituida","outcome.switched_off":"Desactivada","outcome.timed_out":"Espera agotada","outcome.released":"Nada que hacer","outcome.moved":"Trasladada",timeline:"Cronología","timeline.none":"El historial no tiene sus pasos.",arrived:"Llegó el evento","attempt.number":"Intento {number}","result.done":"Hecho","result.sent":"Enviado al dispositivo","result.failed":"Falló","result.in_doubt":"En duda","result.unavailable":"Su objetivo no estaba disponible","result.ignored":"Falló, y la ejecución siguió","result.expired":"Demasiado tarde, así que se omitió","result.dropped":"No se inició porque ya estaba en marcha","result.timed_out":"Se agotó la espera","result.replaced":"Lo sustituyó una orden más reciente","duplicate.stopped":"Se detuvo un duplicado","duplicate.different":"Traía otros datos. Si eran dos eventos reales, la clave debe distinguirlos.","duplicate.first":"Primero","duplicate.this":"Duplicado","duplicates.more":["Se detuvo otro duplicado","Se detuvieron otros {count} duplicados"],"waiting.due":"Continúa: {time}","waiting.deadline":"Se rinde: {time}","waits_for.retry":"Espera su próximo intento","waits_for.outage":"Espera a que su destino vuelva a funcionar","waits_for.turn":"Espera su turno","waits_for.breaker":"Espera a su disyuntor","waits_for.entity":"Espera a un dispositivo","waits_for.wait":"En un retardo o una espera","history.recent":"Ejecuciones recientes","history.since":"Desde","history.until":"Hasta","duplicates.any":"Todas las ejecuciones","duplicates.only":"Con duplicados",reply:"Respuesta del servidor",started:"Esto inició la ejecución","started.manual":"Ejecución manual","started.action":"Llamada de una acción","started.conversation":"Una frase a Assist","started.dead_letters":"Nuevas cartas muertas","started.device":"Dispositivo","started.event":"Evento","started.file":"Un archivo nuevo","started.homeassistant":"Home Assistant","started.item":"Un elemento importado","started.mqtt":"Mensaje MQTT","started.persistent_notification":"Notificación","started.sun":"Sol","started.tag":"Etiqueta escaneada","started.template":"Plantilla","started.time":"Hora","started.time_pattern":"Patrón de tiempo","started.webhook":"Webhook","moment.sunrise":"amanecer","moment.sunset":"atardecer","moment.start":"inicio","moment.end":"fin","moment.shutdown":"apagado","moment.finished":"terminó","trigger.for":"{change}, durante {duration}","step_name.wait":"Esperar","step_name.fire an event":"Lanzar un evento","step_name.send a message":"Enviar un mensaje","step_name.send a request":"Enviar una petición","step_name.run a command":"Ejecutar un comando","step_name.run a script":"Ejecutar un script",stopped:"Detenido","stopped.same_key":"Un evento anterior tenía la misma clave.","stopped.same_event":"Ese mismo evento ya había llegado.","stopped.window":"Repetía un evento de justo antes.","stopped.period":"La automatización ya se ejecutó en este periodo.","stopped.cooldown":"Llegó durante la pausa que sigue a una ejecución.","stopped.returned":"El dispositivo solo volvió tras no estar disponible.","stopped.dropout":"El dispositivo solo dejó de estar disponible.","stopped.no_news":"No había pasado nada nuevo: volvió a llegar un evento antiguo, o el dispositivo se desconectó.","stopped.two_triggers":"Dos desencadenantes saltaron por un solo evento.","stopped.caught_up":"El evento ya se había recuperado tras un reinicio.","stopped.in_doubt":"Un evento anterior con su clave está en duda y espera tu respuesta.","stopped.conflict":"Un evento anterior tenía la misma clave y otros datos.","stopped.until":"Estos eventos se detienen hasta: {time}.","duplicate.named":"Detenido: {event}"};var Mo={letter:"Esto no se hizo","letters.none":"No hay cartas muertas","letters.none.hint":"Aquí te espera el trabajo que falla del todo o que quizá no se hizo.","letters.count":["1 carta muerta","{count} cartas muertas"],"letters.show_all":"Ver las {count}","letter.answered":"Tu respuesta se ha aceptado y el trabajo sigue adelante.",urgent:"Urgente",devices:"Dispositivo","explain.resolve.rest":"Así queda registrado que el paso fallido sí se hizo.","rest.left":["Hay pasos posteriores sin ejecutar:","{count} tienen pasos posteriores sin ejecutar:"],"rest.go_on":"Marcar y ejecutar el resto","rest.skip":"Marcar sin el resto","rest.skipped":"Los pasos posteriores se omitieron.","replay.goes_on":["Ese paso está hecho, y la ejecución sigue tras su espera.","{count} ejecuciones han pasado ese paso, y siguen tras su espera."],"obstacle.no_label":"Su automatización o script perdió la etiqueta Run Once.",retrying:"Reintentando","retrying.hint":"Run Once sigue intentándolo por su cuenta.","meaning.failed":"Falló, y el paso fallido no tuvo efecto.","meaning.in_doubt":"Un paso empezó y no se sabe si tuvo efecto. Compruébalo y después responde.","meaning.expired":"Se acabó su plazo antes de que pudiera hacerse.","meaning.rejected":"Se retuvo porque sus llamadas fallaban una y otra vez o estaban en pausa.","meaning.bad_key":"No se ejecutó nada, porque al evento le faltaba el valor que lo distingue de otros.","meaning.conflict":"No se ejecutó nada, porque un evento anterior tenía el mismo ID y otros datos.","meaning.undeliverable":"No se pudo volver a iniciar su automatización.","obstacle.missing":"Su automatización o script ya no existe, o no es válido.","obstacle.unknown_internals":"Run Once no puede dirigir las ejecuciones de esta versión de Home Assistant.","obstacle.off":"Su automatización está desactivada.","obstacle.conditions":"Las condiciones de su automatización ya no se cumplen.","obstacle.mode":"Su automatización o script ya estaba en marcha, y su modo no admite más.","obstacle.error":"Su ejecución falló antes de llegar a este trabajo.","obstacle.stopped":"Su ejecución terminó antes de llegar a este trabajo.","doubt.question":"¿Se hizo?","doubt.happened":"Sí, se hizo","doubt.happened.effect":"La marca como hecha. El paso no se repite.","doubt.happened.resume":"Marca este paso como hecho y ejecuta los siguientes.","doubt.not":"No se hizo: hazlo ahora","doubt.not.effect":"La ejecuta desde este paso y se salta las condiciones de la automatización.","doubt.not.restart":"No puede seguir desde este paso, así que empieza de nuevo y repite los pasos ya hechos. Se salta las condiciones de la automatización.","doubt.forget":"Olvídalo",replay:"Reenviar",resolve:"Marcar hecha",discard:"Descartar",force:"Forzar el reenvío","all.replay":"Reenviar todas","all.resolve":"Marcar todas hechas","all.discard":"Descartar todas","confirm.replay":["¿Reenviar esta carta muerta?","¿Reenviar {count} cartas muertas?"],"confirm.resolve":["¿Marcar esta carta muerta como hecha?","¿Marcar {count} cartas muertas como hechas?"],"confirm.discard":["¿Descartar esta carta muerta?","¿Descartar {count} cartas muertas?"],"confirm.force":["¿Forzar el reenvío de esta carta muerta?","¿Forzar el reenvío de {count} cartas muertas?"],"explain.replay":"El evento guardado vuelve a pasar por su automatización. Los pasos ya hechos no se repiten.","explain.resolve":"Así queda registrado que el trabajo sí se hizo. No se ejecuta nada y el evento guardado se elimina.","explain.discard":"Se renuncia al trabajo y el evento guardado se elimina. No se puede deshacer.","explain.force":"Un reenvío forzado se salta las condiciones de la automatización. También se ejecuta si el trabajo ya se hizo o se sustituyó. Si se han editado pasos ya hechos, los repite.","warn.in_doubt":"Puede que ya hayan tenido efecto. Las que podrían actuar dos veces se dejan, y después se te pregunta por ellas.","force.in_doubt":"Esto puede actuar dos veces. Fuérzalo solo si has comprobado que el trabajo no se hizo.","force.replaced":"Esto ejecuta una orden antigua después de otra más reciente, y puede deshacerla.","force.pair":"Esto hace la llamada fallida, y después repite las llamadas que la siguieron.","force.touched":"Esto puede deshacer lo que una persona o una automatización ha hecho desde entonces.","force.done_since":"El trabajo ya se hizo, así que esto actuará dos veces.","force.conditions":"Ahora las condiciones no se cumplen. Fuérzalo solo si el trabajo todavía hace falta.","replay.running":["En curso…","Reenviando: han terminado {ended} de {count}."],"replay.done":["Se ejecutó y está hecha.","{count} se ejecutaron y están hechas."],"replay.setback":"Volvió a fallar y se está reintentando: {error}","replay.closed":["1 carta se cerró de otro modo.","{count} cartas se cerraron de otro modo."],"replay.failed":["1 carta sigue sin hacerse: {error}","{count} cartas siguen sin hacerse. Por ejemplo: {error}"],"done.resolve":["1 carta marcada como hecha.","{count} cartas marcadas como hechas."],"done.discard":["1 carta descartada.","{count} cartas descartadas."],"skipped.replay":["1 carta no se reenvió.","{count} cartas no se reenviaron."],"skipped.resolve":["1 carta no se marcó como hecha.","{count} cartas no se marcaron como hechas."],"skipped.discard":["1 carta no se descartó.","{count} cartas no se descartaron."],"why.unknown":"El registro ya no existe.","why.closed":"El trabajo ya se había hecho o descartado.","why.in_progress":"Hay un intento en curso o en espera.","why.not_replayable":"No se guardó el desencadenante, así que no hay nada que reenviar. Vuelve a enviar tú el evento.","why.breaker":"El disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.","why.in_doubt":"El trabajo puede haber tenido efecto, y no hay verificación que lo aclare.","why.replaced":"Se ha dado una orden más reciente para lo mismo.","why.pair":"Un paso posterior pudo deshacer el paso fallido, así que se repetirían estas llamadas:","why.touched":"Desde entonces, esto ha cambiado o ha recibido otra orden:","why.done_since":"El mismo evento ya se ha atendido desde entonces."};var Uo={settings:"Ajustes","settings.hint":"Ninguno es necesario. Un campo vacío usa su valor predeterminado.","settings.advanced":"Avanzado","settings.undo":"Deshacer los cambios","settings.unsaved":"Aún sin guardar.","settings.saved":"Guardado.","settings.refused":"No se ha guardado. Corrige los campos marcados.","key.hint":"Una plantilla que da el mismo valor para dos eventos iguales. Sin ella, Run Once se guía por el desencadenante.","key.example":"Por ejemplo: {example}","key.result":"Para el último evento ({at}), la clave es: {value}","key.failed":"El último evento ({at}) no se habría ejecutado.","key.untried":"No hay ningún evento reciente con el que probar esta clave. Tras el próximo, el resultado aparecerá aquí.","key.fixed":"Todos los eventos tienen esta misma clave, así que se ejecuta uno y los demás se ignoran hasta que se olvida. Un tiempo de reposo lo hace de forma más sencilla.","script.none":"Nada","period.none":"Sin límite","period.hour":"Hora","period.day":"Día","period.week":"Semana","period.month":"Mes",unit:"Unidad","unit.seconds":"segundos","unit.minutes":"minutos","unit.hours":"horas","unit.days":"días","unit.forever":"para siempre",save:"Guardar",save_and_protect:"Guardar y proteger"};var qo={"waiting.none":"No hay nada en espera","waiting.none.hint":"Una ejecución que está en una pausa, o que espera un reintento o un dispositivo, aparece aquí hasta que termina.","waiting.since":"Inicio: {time}","waits_for.step":"En mitad de un paso","cancel.name":"Cancelar {name}","cancel.one":"Cancelar esta ejecución","cancel.all":"Cancelar todas sus ejecuciones","cancel.keep":"Dejar que siga","cancel.question":"¿Cancelar esta ejecución?","cancel.explain":"Sus pasos restantes no se ejecutan y nada se reintenta.","cancel.explain.letter":"Su carta muerta se descarta.","cancel.explain.finishes":"Deja de esperar y ejecuta ahora sus últimos pasos.","cancel.stays":"Esto queda como lo dejó la ejecución: {devices}","cancel.done":["Se canceló 1 ejecución.","Se cancelaron {count} ejecuciones."],"cancel.finishing":["1 ejecución está dando sus últimos pasos.","{count} ejecuciones siguen hasta sus últimos pasos."],"cancel.nothing":"Ya había terminado.","cancel.cannot":"Siempre termina","held.key":"El mismo evento se ignora hasta: {time}.","held.key.forever":"El mismo evento se ignora para siempre.","held.cooldown":"Su tiempo de reposo dura hasta: {time}. Mientras, los eventos se ignoran.","held.free":"Dejar que vuelva a ejecutarse","held.freed":"El próximo evento puede volver a ejecutarla."};var Ho={"webhooks.none":"No hay webhooks","webhooks.none.hint":"Un webhook es una dirección en la que otro servicio avisa a tu casa de que ha pasado algo. Añade a una automatización el desencadenante «Webhook con respuesta», y su dirección aparecerá aquí.","webhooks.secret":"Pega la dirección en el servicio que deba iniciar la automatización. No la compartas: quien la conozca puede enviarle eventos.","webhook.off":"Desactivada","webhook.invalid":"No funciona: la automatización tiene un error","webhook.forwards":"Reenvía a {to}","webhook.local":"Solo desde tu red","webhook.anywhere":"Desde cualquier lugar","webhook.signed":"El remitente necesita el secreto","webhook.unsigned":"No hace falta ningún secreto","webhook.no_url":"Esta es la dirección de tu navegador, y puede que el remitente no la alcance. Define la correcta en Configuración > Sistema > Red.","webhook.no_cloud":"O inicia sesión en Home Assistant Cloud, que puede dar una dirección a este webhook.","webhook.cloud":"Dirección a través de Home Assistant Cloud","webhook.cloud.create":"Obtener una dirección de Home Assistant Cloud","webhook.quiet":"No ha llegado ningún evento desde que arrancó Home Assistant.","webhook.taken":"Último evento: {time}.","webhook.refused":"Último rechazado: {time}.","webhook.refusal.unknown":"Venía de fuera de tu red. Para permitirlo, desactiva «Solo remitentes locales» en la automatización.","webhook.refusal.unsigned":"Venía sin el secreto. Escríbelo en el servicio que envía. Si ya está, rellena «Cabecera con el secreto» en la automatización.","webhook.refusal.wrong_signature":"Su secreto no coincidía. Escribe el mismo secreto en la automatización y en el servicio que envía.","webhook.refusal.stale_signature":"Se firmó hace demasiado tiempo. Revisa los relojes de Home Assistant y del remitente.","webhook.refusal.bad_body":"No se pudo leer su contenido. Se le dijo al remitente por qué.","webhook.refusal.too_large":"Ocupaba más de 1 MB.","webhook.refusal.too_slow":"Tardó demasiado en llegar.",address:"Dirección",copy:"Copiar",copied:"Copiada"};var zo={...Oo,...jo,...Lo,...No,...Do,...Io,...Mo,...Uo,...qo,...Ho};var Ns={en:Et,es:zo};function Ds(r){return r==="system"?new Intl.DateTimeFormat(void 0,{hour:"numeric"}).resolvedOptions().hourCycle:{12:"h12",24:"h23"}[r]}function Fo({locale:r,config:t}){let{language:e}=r,o=Ns[e.replace(/-.*/,"")]??Et,s=new Intl.NumberFormat(e),n=r.time_zone==="server"?t.time_zone:void 0,a=g=>new Intl.DateTimeFormat(e,{timeZone:n,...g}),i={hour:"numeric",minute:"2-digit",second:"2-digit",hourCycle:Ds(r.time_format)},l={month:"short",day:"numeric"},d=a({}),h=a(i),u=a({...i,...l}),f=a({...i,...l,fractionalSecondDigits:3}),m=a({...l,timeZone:"UTC"});function y(g,v={}){return(typeof g=="string"?g:g[v.count===1?0:1]).replace(/{(\w+)}/g,(D,H)=>{let te=v[H]??"";return typeof te=="number"?s.format(te):te})}return{language:e,t:(g,...v)=>y(o[g],v[0]),word(g,v){let w=`${g}.${v}`;return w in o?y(o[w]):v},number:g=>s.format(g),compare:new Intl.Collator(e,{numeric:!0}).compare,time(g){let v=new Date(g);return(d.format(v)===d.format()?h:u).format(v)},exactTime:g=>f.format(new Date(g)),day:g=>m.format(new Date(g))}}var Re=r=>r??p;var Is=/^([0-7][0-9A-HJKMNP-TV-Z]{25}|burst-[0-9a-f]{16}\S*)$/,Ms={success:"check-circle-outline",info:"information-outline",warning:"alert-outline",error:"alert-circle-outline",neutral:"information-outline"};function R(r,t=""){return c`<ha-icon class=${t} icon="mdi:${r}" aria-hidden="true"></ha-icon>`}function q(r,t,e={}){let{look:o="",name:s,off:n=!1}=e;return c`<button
    type="button"
    class=${o}
    title=${Re(s)}
    aria-label=${Re(s)}
    aria-disabled=${n}
    @click=${n?p:t}
  >
    ${r}
  </button>`}function W(r,t,e){return q(R(r),e,{look:"round",name:t})}function Je(r,t,e,o=!1){return c`<button
    type="button"
    role="switch"
    aria-label=${r}
    aria-checked=${t}
    aria-disabled=${o}
    @click=${o?p:e}
  ></button>`}function _(r,t,e=p){return c`<div class="alert ${r}">
    ${R(Ms[r])}
    <div>${t}</div>
    ${e}
  </div>`}function O(r,t){return c`<span class="badge ${t}">${r}</span>`}function T(r,t,e){return c`<div class="empty">
    ${R(r)}
    <p>${t}</p>
    ${e&&c`<small>${e}</small>`}
  </div>`}function A(...r){return r.filter(Boolean).join(" · ")}function E(r,...t){return c`<span class="lines"
    ><span>${r}</span> <small>${A(...t)}</small></span
  >`}function K(r,t){return r.length>t?`${r.slice(0,t)}…`:r}function Pt(r){return Array.isArray(r)?A(...r):r??void 0}function ue(r){let t=Pt(r);return t&&Is.test(t)?void 0:t}function Bo({t:r,word:t},e,o){let s=e!=="closed"&&e!=="disconnected",n=c`<p><a href="/config/repairs">${r("open.repairs")}</a></p>`,a=c`<p>${t("problem",e)}</p>
    ${s?c`<p>${r("outage")}</p>`:p} ${s&&o?n:p}`;return c`<div role="alert">${_(s?"error":"warning",a)}</div>`}var Wo="important",Us=" !"+Wo,Ko=Y(class extends F{constructor(r){if(super(r),r.type!==U.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((t,e)=>{let o=r[e];return o==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${o};`},"")}update(r,[t]){let{style:e}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let o of this.ft)t[o]==null&&(this.ft.delete(o),o.includes("-")?e.removeProperty(o):e[o]=null);for(let o in t){let s=t[o];if(s!=null){this.ft.add(o);let n=typeof s=="string"&&s.endsWith(Us);o.includes("-")||n?e.setProperty(o,n?s.slice(0,-11):s,n?Wo:""):e[o]=s}}return P}});var qs=300,Xe=["failed","in_doubt","expired","rejected","bad_key","conflict","undeliverable"],Hs={done:"success",resolved:"success",sent:"info",running:"info",waiting:"info",in_doubt:"warning",unavailable:"warning",ignored:"warning",failed:"error",expired:"error",rejected:"error",bad_key:"error",conflict:"error",undeliverable:"error"};function he(r){return Hs[r]??"neutral"}function me({word:r},t){return O(r("outcome",t),he(t))}function le({word:r},{error:t,obstacle:e}){return e?`${r("obstacle",e)} ${t}`.trim():t}function et({t:r},t){let o=t.place.split("/").filter(s=>/^\d+$/.test(s)).map(s=>Number(s)+1).join(".");return o?r("step.at",{action:t.action,place:o}):t.action}function tt(r){let t=r.filter(([,e])=>e);return c`<dl>
    ${t.map(([e,o])=>c`<dt>${e}</dt>
          <dd>${o}</dd>`)}
  </dl>`}function ot({t:r},t,e,o){let s=a=>c`<td>${K(a,qs)}</td>`,n=([a,i],l)=>{let d=e.map(f=>i(f)??"–");if(d.every(f=>f==="–"))return p;let h=l>0&&new Set(d).size>1,u=c`<span role="img" aria-label=${r("differs")}>≠</span>`;return c`<tr class=${h?"differs":""}>
      <th scope="row">${a} ${h?u:p}</th>
      ${d.map(s)}
    </tr>`};return c`<table>
    <thead>
      <tr>
        <td></td>
        ${t.map(a=>c`<th scope="col">${a}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${o.map(n)}
    </tbody>
  </table>`}function st(r,t){let e=wo(t);return e&&c`<a href=${e} rel="external">${r}</a>`}function rt({t:r},t){return c`<a href=${bo(t)}>${r(`open.${B(t.entity_id)}`)}</a>`}function Vo(r){let t={done:0,failed:0,other:0};for(let[e,o]of r.flatMap(s=>Object.entries(s??{}))){let s=he(e);s==="success"?t.done+=o:s==="error"||s==="warning"?t.failed+=o:t.other+=o}return t}function Qo({t:r},{done:t,failed:e,other:o}){return A(t>0&&r("tally.done",{count:t}),e>0&&r("tally.failed",{count:e}),o>0&&r("tally.other",{count:o}))||r("tally.none")}function Oe(r,{counts:t}){return Qo(r,Vo(Object.values(t)))}function nt(r,t,e){let o=e.map(i=>({day:i,...Vo([t.counts[i]])})),s=Math.max(...o.map(i=>i.done+i.failed+i.other)),n=(i,l)=>l>0?c`<i class=${i} style=${Ko({height:`${100*l/s}%`})}></i>`:void 0,a=`${r.t("last_30_days")}: ${Oe(r,t)}`;return c`<div class="chart" role="img" aria-label=${a}>
    ${o.map(i=>c`<span title="${r.day(i.day)}: ${Qo(r,i)}">
          ${n("error",i.failed)}${n("neutral",i.other)}${n("success",i.done)}
        </span>`)}
  </div>`}function zs(r,{protect:t},e){if(!t)return p;let{entity_id:o,...s}=t,n=()=>r.app.api.changeSettings(o,s).then(e);return r.action(r.app.locale.t("cure.apply"),n,"loud")}function Go(r,t,e){let{locale:o}=r.app,{t:s}=o,n=s("finding.times",{count:t.count}),a=c`<details>
    <summary>${s("compare")}</summary>
    ${Fs(o,t.evidence)}
  </details>`;return _(t.stopped?"info":"warning",c`<p><b>${t.title}</b> <small>${n}</small></p>
      <p>${t.summary}</p>
      <p>${t.cure}</p>
      ${t.evidence.length>1?a:p} ${zs(r,t,e)}`)}function Fs(r,t){let{t:e,exactTime:o}=r,s=t.map((n,a)=>{let i=e("run",{number:a+1});return st(i,n)??i});return ot(r,s,t,[[e("time"),n=>n.time&&o(n.time)],[e("automation"),n=>n.entity_id],[e("trigger"),n=>n.trigger_platform],[e("trigger_id"),n=>n.trigger_id],[e("context"),n=>n.context_id],[e("data"),({data:n})=>n==null||typeof n=="string"?n:JSON.stringify(n)],[e("mode"),n=>n.mode],[e("instance"),n=>n.instance]])}function at({labelled:r,claims:t,by_trigger:e}){return r||t||e}function je({t:r},t){let{claims:e,by_trigger:o,item_id:s}=t;return e?r("protected.by_steps"):o?r("protected.by_trigger"):s?void 0:r("protected.no_id")}var fe=class{constructor(t,e){this.page=t;this.reload=e;this.pressed=new Map}isOn({entity_id:t,labelled:e}){return this.pressed.get(t)?.on??e}async turn(t,e){let o=t.map(n=>n.entity_id),s={on:e};for(let n of o)this.pressed.set(n,s);this.page.requestUpdate(),await this.page.attempt(async()=>{await this.page.app.api.ask("label",{entity_ids:o,on:e}),await this.reload()});for(let n of o)this.pressed.get(n)===s&&this.pressed.delete(n);this.page.requestUpdate()}view(t){let{title:e,claims:o,by_trigger:s,item_id:n}=t;if(o||s)return R("shield-check","success");let a=this.page.app.locale.t("protect.named",{title:e}),i=this.isOn(t);return Je(a,i,()=>{this.turn([t],!i)},!n)}};async function Yo(r,t,e){return await Le(r,t,e)==="yes"}function Le(r,{t},e){let o=document.createElement("dialog");o.setAttribute("role","alertdialog"),o.setAttribute("aria-labelledby","question"),o.setAttribute("aria-describedby","explanation");let s=e.danger?"loud danger":"loud";return Qe(c`
      <h2 id="question">${e.title}</h2>
      <div id="explanation">
        <p class="about">${e.about}</p>
        ${e.text&&c`<p>${e.text}</p>`}
        ${e.warning&&_("warning",e.warning)}
      </div>
      <div class="buttons">
        ${q(e.no??t("cancel"),()=>o.close())}
        ${e.other&&q(e.other,()=>o.close("other"),{look:"filled"})}
        ${q(e.yes,()=>o.close("yes"),{look:s})}
      </div>
    `,o),r.append(o),o.showModal(),o.querySelector("button")?.focus(),new Promise(n=>{o.addEventListener("close",()=>{o.remove(),n(o.returnValue)})})}var it=j`
  :host {
    display: block;
    --accent: var(--ha-color-on-primary-normal, var(--primary-color));
    --faint: color-mix(in srgb, var(--primary-text-color) 6%, transparent);
  }
  * { box-sizing: border-box; }
  h1, h2, p, ul, ol, dl, dd, pre { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  small, .hint, dt, th, time { color: var(--secondary-text-color); }
  small, .hint, time { font-size: var(--ha-font-size-s, 12px); font-weight: normal; }
  b, th, .about { font-weight: var(--ha-font-weight-medium, 500); }
  a { color: var(--accent); }
  ha-icon { display: flex; flex: none; color: var(--tone, inherit); }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: 2px; }

  .success { --tone: var(--success-color); }
  .info { --tone: var(--info-color); }
  .warning { --tone: var(--warning-color); }
  .error { --tone: var(--error-color); }
  .neutral { --tone: var(--secondary-text-color); }

  button {
    min-height: 40px;
    padding: 4px 16px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent);
    font: inherit;
    font-weight: var(--ha-font-weight-medium, 500);
    cursor: pointer;
  }
  .round {
    display: flex;
    flex: none;
    padding: 8px;
    border-radius: 50%;
    color: var(--secondary-text-color);
  }
  [aria-disabled="true"] { opacity: 0.4; cursor: default; }
  @media (hover: hover) {
    :is(button[aria-disabled="false"], a[href]:is(.row, .round, .count)):hover {
      box-shadow: inset 0 0 0 100vmax var(--faint);
    }
  }

  .row {
    display: flex;
    gap: 4px 12px;
    align-items: center;
    min-height: 56px;
    padding: 8px 16px;
    color: inherit;
    text-decoration: none;
    outline-offset: -2px;
  }
  .lines { display: grid; flex: 1; min-width: 0; }
  .lines > * { overflow-wrap: anywhere; }
  .row .lines > * {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
  }

  .alert {
    display: flex;
    gap: 12px;
    align-items: flex-start;
    padding: 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 12%, var(--card-background-color));
    overflow-wrap: anywhere;
  }
  .alert > div { display: grid; flex: 1; gap: 8px; align-self: center; min-width: 0; }
  .alert > div > button { justify-self: start; }
  .alert > .round { margin: -8px; --tone: currentColor; }
`;var Zo=j`
  :host, .reports, .padded, dialog[open], #explanation {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  h2 {
    min-width: 0;
    font-size: var(--ha-font-size-l, 16px);
    font-weight: var(--ha-font-weight-medium, 500);
    overflow-wrap: anywhere;
  }
  .box {
    overflow: hidden;
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--ha-card-background, var(--card-background-color));
  }
  .padded { padding: 16px; }
  .head, .inline { display: flex; gap: 8px; align-items: center; }
  .head > h2 { flex: 1; }
  .box:not(.padded) > .head { padding: 12px 16px; }
  .box ul > li, ul.box > li + li, .foot { border-top: 1px solid var(--divider-color); }
  .row > ha-icon:last-child { color: var(--secondary-text-color); }
  .wrapping { flex-wrap: wrap; }
  .wrapping > .lines { flex-basis: 180px; }
  .wrapping > .buttons { margin-inline-start: auto; }
  .with-switch { display: flex; align-items: center; }
  .with-switch > .row { flex: 1; min-width: 0; }
  .with-switch > :last-child { justify-content: center; width: 44px; margin-inline: 4px 16px; }
  .with-button { display: flex; align-items: center; padding-inline-end: 12px; }
  .with-button > .row { flex: 1; min-width: 0; }
  .with-button > button { flex: none; }
  .links { display: flex; flex-wrap: wrap; gap: 8px 20px; }
  .code, pre { font-family: var(--ha-font-family-code, monospace); overflow-wrap: anywhere; }

  .buttons { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
  .foot { justify-content: flex-end; padding: 8px 16px; }
  .foot > a { margin-inline-end: auto; padding: 8px 0; }
  .filled { background: var(--ha-color-fill-primary-normal-resting); }
  .danger { color: var(--ha-color-on-danger-normal, var(--error-color)); }
  .filled.danger { background: var(--ha-color-fill-danger-normal-resting); }
  .loud {
    background: var(--ha-color-fill-primary-loud-resting, var(--primary-color));
    color: var(--ha-color-on-primary-loud, white);
  }
  .loud.danger { background: var(--ha-color-fill-danger-loud-resting, var(--error-color)); }
  .choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(170px, 1fr)); gap: 16px; }
  .choices > div { display: grid; gap: 4px; align-content: start; text-align: center; }

  [role="switch"] {
    flex: none;
    width: 44px;
    min-height: 24px;
    padding: 3px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--secondary-text-color) 55%, transparent);
  }
  [role="switch"]::before {
    content: "";
    display: block;
    width: 18px;
    height: 18px;
    border-radius: 50%;
    background: white;
    transition: margin 0.15s;
  }
  [role="switch"][aria-checked="true"] { background: var(--primary-color); }
  [role="switch"][aria-checked="true"]::before { margin-inline-start: 20px; }

  input, select, textarea, .search {
    min-width: 0;
    min-height: 40px;
    padding: 8px 12px;
    border: 1px solid var(--outline-color, var(--divider-color));
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font-size: inherit;
    line-height: 22px;
    outline-offset: -1px;
  }
  input:not(.code), select { font-family: inherit; }
  select {
    padding-inline-end: 28px;
    appearance: none;
    background-image: conic-gradient(from -45deg at 50% 100%, currentColor 90deg, transparent 0);
    background-position: right 12px center;
    background-repeat: no-repeat;
    background-size: 10px 5px;
  }
  .inline > :is(input, select) { flex: 1; width: 0; }
  .filters { display: flex; flex-wrap: wrap; gap: 8px; }
  .filters > select { flex: 1 1 140px; width: 0; text-overflow: ellipsis; }
  .search { display: flex; flex: 2 1 260px; gap: 8px; align-items: center; padding: 0 12px; }
  .row .whole * { -webkit-line-clamp: none; }
  .date { flex: 1 1 200px; }
  .date > small { min-width: 3em; }
  .search ha-icon { color: var(--secondary-text-color); }
  .search:focus-within { outline: 2px solid var(--primary-color); }
  .search input { flex: 1; min-height: 0; padding: 8px 0; border: 0; background: none; outline: none; }
  .pager { display: flex; align-items: center; justify-content: flex-end; }
  .pager small { margin-inline-end: 8px; }

  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 16px 24px;
    min-width: 0;
    margin: 0;
    padding: 8px 0;
    border: 0;
    border-top: 1px solid var(--divider-color);
  }
  legend { padding: 0; padding-inline-end: 8px; color: var(--secondary-text-color); }
  .field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; align-content: start; }
  .field textarea { resize: vertical; }
  .notes { display: grid; grid-column: 1 / -1; gap: 4px; overflow-wrap: anywhere; }
  .notes p {
    padding: 4px 8px;
    border-inline-start: 3px solid var(--tone);
    background: color-mix(in srgb, var(--tone) 12%, transparent);
  }
  [aria-invalid="true"] { border-color: var(--error-color); }
  .advanced > summary { padding: 8px 0; }
  .advanced > fieldset { margin-top: 8px; }
  .flag { grid-template-columns: 1fr auto; }
  .flag input { width: 20px; min-height: 20px; margin: 0; accent-color: var(--primary-color); }

  .badge {
    flex: none;
    max-width: 100%;
    padding: 2px 10px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--tone) 16%, transparent);
    color: color-mix(in srgb, var(--tone) 55%, var(--primary-text-color));
    font-size: var(--ha-font-size-s, 12px);
    font-weight: var(--ha-font-weight-medium, 500);
  }
  .empty { display: grid; gap: 8px; justify-items: center; padding: 48px 16px; text-align: center; }
  .empty ha-icon { color: var(--secondary-text-color); --mdc-icon-size: 48px; }
  .empty small { max-width: 420px; }
  .reports, .toast { position: sticky; z-index: 1; inset-block: 8px; }
  .reports { max-height: 60vh; overflow-y: auto; outline-offset: -2px; }
  .reports:not(:has(*)), .toast:not(:has(*)) { position: absolute; }
  progress { width: 100%; accent-color: var(--primary-color); }

  dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 4px 16px; }
  dd, td { overflow-wrap: anywhere; }
  pre {
    max-height: 200px;
    padding: 8px 12px;
    overflow-y: auto;
    border-radius: 8px;
    background: var(--faint);
    font-size: var(--ha-font-size-s, 12px);
    white-space: pre-wrap;
  }
  summary { width: fit-content; color: var(--accent); cursor: pointer; }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 12px; }
  th, td { padding: 4px; text-align: start; vertical-align: top; }
  th { hyphens: auto; overflow-wrap: anywhere; }
  .differs { background: color-mix(in srgb, var(--warning-color) 16%, transparent); }

  .chart { display: flex; flex: none; gap: 1px; width: 150px; height: 28px; }
  .chart span {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: flex-end;
    border-bottom: 1px solid var(--divider-color);
  }
  .chart i { min-height: 2px; background: var(--tone); }
  .month .chart { gap: 1%; width: auto; height: 64px; margin-top: 8px; }
  .axis { display: flex; justify-content: space-between; }

  .timeline > li {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    align-items: baseline;
    justify-content: space-between;
    padding-block: 0 16px;
    padding-inline: 24px 0;
    overflow-wrap: anywhere;
  }
  .timeline > li > :is(small, details) { flex-basis: 100%; }
  .timeline > li::before, .timeline > li:not(:last-child)::after { content: ""; position: absolute; }
  .timeline > li::before {
    inset-block-start: 5px;
    inset-inline-start: 0;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--tone);
  }
  .timeline > li::after {
    inset-block: 21px -1px;
    inset-inline-start: 5px;
    width: 2px;
    background: var(--divider-color);
  }
  .timeline > li:last-child { padding-bottom: 0; }

  dialog {
    width: min(440px, 100vw - 32px);
    padding: 24px;
    border: 0;
    border-radius: 24px;
    background: var(--card-background-color);
    color: inherit;
  }
  dialog::backdrop { background: rgb(0 0 0 / 40%); }
  dialog h2 { font-size: var(--ha-font-size-xl, 20px); }
  dialog .buttons { justify-content: flex-end; }
  .about { overflow-wrap: anywhere; }

  @media (max-width: 500px) {
    /* A comparison has no room for three columns, so each row's name gets a line of its own. */
    tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
    tr > :first-child { grid-column: 1 / -1; padding-bottom: 0; }
    .foot > a { flex-basis: 100%; }
    :is(.foot, .padded > .buttons) > button { flex: auto; padding-inline: 8px; }
  }
`;var b=class extends z{constructor(){super(...arguments);this.busy=!1}static{this.styles=[it,Zo]}render(){let e=()=>this.error=void 0,o=W("close",this.app.locale.t("dismiss"),e);return c`
      ${this.content()}
      <div class="toast" role="alert">${this.error&&_("error",this.error,o)}</div>
    `}update(e){let o=this.shadowRoot?.activeElement;if(super.update(e),!o||o.isConnected)return;(this.renderRoot.querySelector(".reports")??this.closest("main"))?.focus({preventScroll:!0})}async perform(e){this.busy||(this.busy=!0,await this.attempt(e),this.busy=!1)}async attempt(e){this.error=void 0;try{await e()}catch(o){this.error=await this.app.api.explain(o)}}confirm(e){return Yo(this.renderRoot,this.app.locale,e)}action(e,o,s="",n){return q(e,()=>{this.perform(o)},{look:s,name:n,off:this.busy})}loaded(e,o){return e.error?_("error",e.error):e.value===void 0?p:o(e.value)}};k([I({attribute:!1})],b.prototype,"app",2),k([S()],b.prototype,"busy",2),k([S()],b.prototype,"error",2);var x=class{constructor(t,e,o={}){this.page=t;this.load=e;this.options=o;this.stale=!1;t.addController(this)}hostUpdate(){let{app:t}=this.page,e=this.options.costly?t.locale:t;this.loadedFor!==e&&(this.loadedFor=e,this.refresh())}hostDisconnected(){clearTimeout(this.timer)}refresh(){return this.stale=!0,this.page.isConnected&&(this.loading??=this.loadUntilFresh()),this.loading??Promise.resolve()}async loadUntilFresh(){for(clearTimeout(this.timer);this.takeStale();)await this.loadOnce();this.loading=void 0;let t=this.value&&this.options.again?.(this.value);t&&this.page.isConnected&&(this.timer=setTimeout(()=>{this.refresh()},t*1e3))}takeStale(){let t=this.stale&&this.page.isConnected;return this.stale=!1,t}async loadOnce(){let{route:t,api:e}=this.page.app;try{let o=await this.load();if(t!==this.page.app.route&&!this.options.costly)return;this.value=o,this.error=void 0}catch(o){this.error=await e.explain(o)}this.page.requestUpdate(),await this.page.updateComplete,this.page.dispatchEvent(new Event("page-loaded",{bubbles:!0}))}};var Bs=/^(?:(.*?) )?→ (.*?)(?: for (\d.*))?$/;function ge({api:r,locale:t},e,o){let[s="",...n]=e.split(": "),a=o[s]??t.word("started",s),i=n.join(": "),[,l,d,h]=Bs.exec(i)??[];if(!d)return i?`${a}: ${t.word("moment",i)}`:a;let u=[l&&r.stateText(s,l),"→",r.stateText(s,d)],f=`${a}: ${u.filter(Boolean).join(" ")}`;return h?t.t("trigger.for",{change:f,duration:h}):f}function Ct(r,t){return r.map(e=>t[e]??e).join(", ")}function Jo({locale:r},t,e){if(t.alias)return t.alias;let o=r.word("step_name",t.name.toLowerCase());return o===t.name.toLowerCase()?(e?.(t.action)??"")||t.name:o}function lt({locale:r},{why:t,until:e}){let{t:o,word:s,time:n}=r,a=e&&o("stopped.until",{time:n(e)});return[s("stopped",t),a].filter(Boolean).join(" ")}function ct({locale:r},t,e){let{t:o,word:s,time:n}=r,{waits_for:a,targets:i,due_at:l,deadline:d}=t,h=a?s("waits_for",a):o("outcome.running"),u=a==="entity"&&Ct(i,e),f=A(l&&o("waiting.due",{time:n(l)}),d&&o("waiting.deadline",{time:n(d)}));return[u?`${h}: ${u}`:h,f]}function dt({key:r,key_given:t}){return t?ue(r):void 0}var Xo=6;function es({id:r},...t){return c`<li><a class="row" href=${J("history",r)}>${t}</a></li>`}function Rt(r,t,e,o=!0){let{locale:s}=r,{t:n,time:a}=s,{attempts:i,duplicates:l,waiting:d}=t,h=t.trigger?ge(r,t.trigger,e):void 0,u=E(o?t.title:h??n("arrived"),a(t.at),o&&h,dt(t),d?.waits_for&&A(...ct(r,{...d,deadline:null},e)),i>1&&n("attempts.count",{count:i}),l>0&&n("duplicates.count",{count:l}),t.error);return es(t,u," ",me(s,t.outcome))}function Ws(r,t,e,o){let{t:s,time:n}=r.locale,a=e.trigger?ge(r,e.trigger,o):s("arrived"),i=E(a,n(e.at),lt(r,e));return es(t,c`<span class="lines whole">${i}</span>`," ",O(s("stopped"),"neutral"))}var pt=class extends b{constructor(){super(...arguments);this.scope="";this.runs=new x(this,()=>this.load(),{again:()=>10})}static{this.styles=[...b.styles,j`
      :host {
        display: contents;
      }
    `]}load(){let{api:e}=this.app,o={scope:this.scope,offset:0,limit:Xo};return Promise.all([e.ask("history",o),e.ask("history",{...o,duplicates:!0})])}render(){return c`${this.content()}`}content(){return this.loaded(this.runs,([e,o])=>this.list(e,o))}list(e,o){let{app:s}=this,n=e.items.map(a=>({at:a.at,row:Rt(s,a,e.names,!1)}));for(let a of o.items){let i=a.last_duplicate;i&&n.push({at:i.at,row:Ws(s,a,i,o.names)})}return n.sort((a,i)=>Date.parse(i.at)-Date.parse(a.at)),n.length?c`<section class="box" aria-labelledby="recent">
      <div class="head"><h2 id="recent">${s.locale.t("history.recent")}</h2></div>
      <ul>
        ${n.slice(0,Xo).map(a=>a.row)}
      </ul>
    </section>`:p}};k([I({attribute:!1})],pt.prototype,"scope",2);$("run-once-recent-runs",pt);function ts(r,t){return c`<run-once-recent-runs .app=${r} .scope=${t}></run-once-recent-runs>`}var Ne=Y(class extends F{constructor(r){if(super(r),r.type!==U.PROPERTY&&r.type!==U.ATTRIBUTE&&r.type!==U.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!fo(r))throw Error("`live` bindings can only contain a single expression")}render(r){return r}update(r,[t]){if(t===P||t===p)return t;let e=r.element,o=r.name;if(r.type===U.PROPERTY){if(t===e[o])return P}else if(r.type===U.BOOLEAN_ATTRIBUTE){if(!!t===e.hasAttribute(o))return P}else if(r.type===U.ATTRIBUTE&&e.getAttribute(o)===t+"")return P;return pe(r),t}});var Ks=1e12,Ot={seconds:1,minutes:60,hours:3600,days:86400},Vs=["hour","day","week","month"],jt={cooldown:"minutes",period:"period",window:"seconds",fallback:"script",ignore_dropouts:"flag"},Lt={duplicates:{key:"key",ttl:"hours"},recovery:{retries:"count",give_up_after:"minutes",verify_timeout:"seconds",breaker:"name",safe_to_repeat:"flag"},timing:{min_interval:"seconds",catch_up:"minutes",expect_every:"hours",in_order:"flag"}};function os(r,t){if(!(r in Ot))return{text:Array.isArray(t)?t.join(`
`):String(t===!1?"":t??"")};if(typeof t!="number")return{text:"",unit:r};if(t===Ks)return{text:"",unit:"forever"};let e=Object.entries(Ot).findLast(([,n])=>t&&t%n===0),[o,s]=e??["seconds",1];return{text:String(t/s),unit:o}}function ut({text:r,unit:t}){let e=r.trim();return t==="forever"||t&&/[^a-z]$/i.test(e)?`${e} ${t}`.trim():e}function ss(r,t){return r.map(([e,o])=>c`<option value=${e} .selected=${Ne(e===t)}>${o}</option>`)}function Qs({t:r,compare:t},{kind:e,typed:o,scripts:s}){if(e==="period")return[["",r("period.none")],...Vs.map(a=>[a,r(`period.${a}`)])];let n=o.text?{[o.text]:o.text,...s}:s;return[["",r("script.none")],...Object.entries(n).sort(([,a],[,i])=>t(a,i))]}function rs(r,t){let{name:e,kind:o,typed:s,invalid:n,change:a}=t,i=`${e}-notes`,l=({target:d})=>a({...s,text:d.value});switch(o){case"key":return c`<textarea
        id=${e}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${i}
        aria-invalid=${n}
        .value=${Ne(s.text)}
        @input=${l}
      ></textarea>`;case"period":case"script":return c`<select
        id=${e}
        aria-describedby=${i}
        aria-invalid=${n}
        @change=${l}
      >
        ${ss(Qs(r,t),s.text)}
      </select>`;case"flag":{let d=({target:h})=>a({text:h.checked?"true":""});return c`<input
        id=${e}
        type="checkbox"
        aria-describedby=${i}
        aria-invalid=${n}
        .checked=${Ne(!!s.text)}
        @change=${d}
      />`}default:return c`<div class="inline">
        <input
          id=${e}
          inputmode=${o==="name"?"text":"decimal"}
          autocomplete="off"
          aria-describedby=${i}
          aria-invalid=${n}
          .value=${Ne(s.text)}
          @input=${l}
        />
        ${s.unit&&Gs(r,t)}
      </div>`}}function Gs({t:r,word:t},{name:e,typed:o,change:s}){let a=[...Object.keys(Ot),...e==="ttl"?["forever"]:[]].map(l=>[l,t("unit",l)]),i=({target:l})=>s({...o,unit:l.value});return c`<select name="${e}-unit" aria-label=${r("unit")} @change=${i}>
    ${ss(a,o.unit)}
  </select>`}var Ys=600,Nt=Object.values(Lt).flatMap(r=>Object.entries(r)),Zs={...jt,...Object.fromEntries(Nt)},X=class extends b{constructor(){super(...arguments);this.draft={};this.advanced=!1;this.form=new x(this,async()=>{let{api:e}=this.app,[o,s,n]=await Promise.all([e.ask("settings",{entity_id:this.automation.entity_id,changes:this.changes()}),e.texts("services"),e.texts("exceptions")]);return{...o,labels:s,exceptions:n}})}get draftName(){return`run-once-draft:${this.automation.entity_id}`}connectedCallback(){super.connectedCallback(),this.draft=JSON.parse(sessionStorage.getItem(this.draftName)??"{}"),this.advanced=Nt.some(([e])=>this.isFilled(e))}stored(e){return os(Zs[e]??"name",this.automation.settings[e])}isFilled(e){return e in this.draft||e in this.automation.settings}changes(){let e=Object.entries(this.draft).map(([o,s])=>[o,ut(s)]).filter(([o,s])=>s!==ut(this.stored(o)));return Object.fromEntries(e)}setDraft(e){this.draft=e,this.result=void 0,sessionStorage.setItem(this.draftName,JSON.stringify(e)),clearTimeout(this.typing),this.typing=setTimeout(()=>{this.form.refresh()},Ys)}async save(){let{draft:e,automation:o}=this,s={entity_id:o.entity_id,changes:this.changes(),save:!0},n=Object.keys((await this.app.api.ask("settings",s)).errors);if(!n.length){await this.reload();let a=Object.entries(this.draft).filter(([i,l])=>l!==e[i]);this.setDraft(Object.fromEntries(a))}await this.form.refresh(),this.result=n.length?"refused":"saved",this.advanced||=Nt.some(([a])=>n.includes(a)),await this.updateComplete,this.renderRoot.querySelector("[aria-invalid=true]")?.focus()}content(){return this.loaded(this.form,e=>this.formView(e))}formView(e){let{t:o}=this.app.locale,s=d=>{d.preventDefault(),this.perform(()=>this.save())},n=({target:d})=>this.advanced=d.open,a=Object.keys(this.changes()).length>0,i=this.result??(a?"unsaved":void 0),l=Object.entries(Lt).map(([d,h])=>c`<fieldset>
          <legend>${e.labels(`protect.sections.${d}.name`)}</legend>
          ${this.fields(e,h)}
        </fieldset>`);return c`<form class="box padded" aria-labelledby="settings" @submit=${s}>
      <h2 id="settings">${E(o("settings"),o("settings.hint"))}</h2>
      <fieldset>${this.fields(e,jt)}</fieldset>
      <details class="advanced" .open=${this.advanced} @toggle=${n}>
        <summary>${o("settings.advanced")}</summary>
        ${l}
      </details>
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${o(this.automation.labelled?"save":"save_and_protect")}
        </button>
        ${q(o("settings.undo"),()=>this.setDraft({}),{off:!a})}
        <span role="status">${i&&o(`settings.${i}`)}</span>
      </div>
    </form>`}fields(e,o){return Object.entries(o).map(([s,n])=>e.unused.includes(s)&&!this.isFilled(s)?p:this.field(e,s,n))}field(e,o,s){let n=e.errors[o],a=rs(this.app.locale,{name:o,kind:s,typed:this.draft[o]??this.stored(o),invalid:!!n,scripts:e.scripts,change:l=>this.setDraft({...this.draft,[o]:l})}),i=c`<small>${e.labels(`protect.fields.${o}.description`)}</small>`;return c`<div class="field ${s==="flag"?s:""}">
      <label for=${o}>${e.labels(`protect.fields.${o}.name`)}</label>
      ${a}
      <div id="${o}-notes" class="notes" aria-live="polite">
        ${n&&c`<p class="error">${ns(e,n)}</p>`}
        ${s==="key"?this.keyNotes(e):i}
      </div>
    </div>`}keyNotes(e){let{t:o}=this.app.locale,s=e.key_example&&o("key.example",{example:e.key_example}),n=ut(this.draft.key??this.stored("key"));return c`${n&&!e.errors.key?this.keyResult(e):p}
      <small>${o("key.hint")}</small> ${s&&c`<small>${s}</small>`}`}keyResult(e){let{t:o,time:s}=this.app.locale,n=e.key_trial;if(e.key_is_fixed)return c`<p class="warning">${o("key.fixed")}</p>`;if(!n)return c`<p class="neutral">${o("key.untried")}</p>`;let a=s(n.at),i=K(Pt(n.value)??"",200);return n.error?c`<p class="warning">${o("key.failed",{at:a})} ${ns(e,n.error)}</p>`:c`<p class="success">${o("key.result",{at:a,value:i})}</p>`}};k([I({attribute:!1})],X.prototype,"automation",2),k([I({attribute:!1})],X.prototype,"reload",2),k([S()],X.prototype,"draft",2),k([S()],X.prototype,"result",2),k([S()],X.prototype,"advanced",2);function ns({labels:r,exceptions:t},e){let o={...e.translation_placeholders};for(let s of["field","other"]){let n=o[s];n&&(o[s]=`“${r(`protect.fields.${n}.name`)||n}”`)}return t(`${e.translation_key??""}.message`,o)||(e.message??"")}$("run-once-settings",X);var Dt=class extends b{constructor(){super(...arguments);this.automation=new x(this,()=>this.app.api.ask("automations",{entity_id:this.app.route.id}),{again:()=>30});this.diagnosis=new x(this,()=>this.diagnose(),{costly:!0});this.refresh=async()=>{await Promise.all([this.automation.refresh(),this.diagnosis.refresh()])};this.switches=new fe(this,this.refresh)}async diagnose(){let{api:e,route:o,locale:s}=this.app;if(B(o.id??"")!=="script")return e.ask("diagnose",{entity_id:o.id,language:s.language})}content(){return this.loaded(this.automation,({items:[e],days:o})=>e?[this.overview(e,o),ts(this.app,e.scope),this.loaded(this.diagnosis,s=>this.findings(s)),this.settings(e)]:T("robot-off-outline",this.app.locale.t("automation.gone")))}overview(e,o){let{locale:s,status:n}=this.app,{t:a,day:i}=s,{title:l,scope:d,obstacle:h}=e,u=this.switches.isOn(e),f=je(s,e)??a(u?h?"protected.later":"protected":"protected.not"),m=n.scopes?.find(v=>v.scope===d)?.letters,y=C("letters",{scope:d}),g=c`<div class="month">
      <p>${a("last_30_days")}: ${Oe(s,e)}</p>
      ${nt(s,e,o)}
      <p class="axis hint"><span>${i(o[0]??"")}</span> <span>${a("today")}</span></p>
    </div>`;return c`<section class="box padded">
      <div class="head">
        <h2>${E(l,f)}</h2>
        ${this.switches.view(e)}
      </div>
      ${h&&_(h==="off"?"warning":"error",a(`cannot_run.${h}.text`))}
      ${Object.keys(e.counts).length?g:p}
      <p class="links">
        ${m?c`<a href=${y}>${a("letters.count",{count:m})}</a>`:p}
        <a href=${C("history",{scope:d})}>${a("open.history")}</a>
        ${rt(s,e)}
      </p>
    </section>`}findings(e){if(!e)return p;let{t:o}=this.app.locale,{findings:s,inconclusive:n}=e;return c`<section class="box padded" aria-labelledby="diagnose">
      <div class="head">
        <h2 id="diagnose">${o("diagnose.title")}</h2>
        ${this.action(o("diagnose.again"),()=>this.diagnosis.refresh())}
      </div>
      ${s.map(a=>Go(this,a,this.refresh))}
      ${n.map(({why:a})=>c`<p>${a}</p>`)}
      ${s.length||n.length?p:c`<p>${o("diagnose.nothing")}</p>`}
    </section>`}settings(e){return e.claims||!e.item_id?p:c`<run-once-settings
      .app=${this.app}
      .automation=${e}
      .reload=${this.refresh}
    ></run-once-settings>`}};$("run-once-automation",Dt);var as=(r,t,e)=>{let o=new Map;for(let s=t;s<=e;s++)o.set(r[s],s);return o},L=Y(class extends F{constructor(r){if(super(r),r.type!==U.CHILD)throw Error("repeat() can only be used in text expressions")}dt(r,t,e){let o;e===void 0?e=t:t!==void 0&&(o=t);let s=[],n=[],a=0;for(let i of r)s[a]=o?o(i,a):a,n[a]=e(i,a),a++;return{values:n,keys:s}}render(r,t,e){return this.dt(r,t,e).values}update(r,[t,e,o]){let s=go(r),{values:n,keys:a}=this.dt(t,e,o);if(!Array.isArray(s))return this.ut=a,n;let i=this.ut??=[],l=[],d,h,u=0,f=s.length-1,m=0,y=n.length-1;for(;u<=f&&m<=y;)if(s[u]===null)u++;else if(s[f]===null)f--;else if(i[u]===a[m])l[m]=Z(s[u],n[m]),u++,m++;else if(i[f]===a[y])l[y]=Z(s[f],n[y]),f--,y--;else if(i[u]===a[y])l[y]=Z(s[u],n[y]),de(r,l[y+1],s[u]),u++,y--;else if(i[f]===a[m])l[m]=Z(s[f],n[m]),de(r,s[u],s[f]),f--,m++;else if(d===void 0&&(d=as(a,m,y),h=as(i,u,f)),d.has(i[u]))if(d.has(i[f])){let g=h.get(a[m]),v=g!==void 0?s[g]:null;if(v===null){let w=de(r,s[u]);Z(w,n[m]),l[m]=w}else l[m]=Z(v,n[m]),de(r,s[u],v),s[g]=null;m++}else Ge(s[f]),f--;else Ge(s[u]),u++;for(;m<=y;){let g=de(r,l[y+1]);Z(g,n[m]),l[m++]=g}for(;u<=f;){let g=s[u++];g!==null&&Ge(g)}return this.ut=a,pe(r,l),P}});var is="run_once/dead_letter_alert.yaml";function Js(r,t,e){return[`- id: ${r}`,`  alias: ${JSON.stringify(t)}`,"  use_blueprint:",`    path: ${is}`,"    input:",`      phones: ["${e.id}"]`].join(`
`)}var De=class extends b{constructor(){super(...arguments);this.found=new x(this,()=>this.ask(),{again:()=>30})}static{this.styles=[...b.styles,j`
      :host {
        display: contents;
      }
      pre {
        white-space: pre;
      }
      select {
        flex: 1 1 180px;
        width: 0;
        max-width: 320px;
      }
    `]}render(){return c`${this.content()}`}content(){let{t:e}=this.app.locale,{result:o}=this;if(o&&"made"in o)return this.success(o.made,o.phone);let s=this.found.value;if(!s||s.alerts.some(a=>a.on))return p;let[n]=s.alerts;return _("warning",c`<p class="about">${e("offer.title")}</p>
        ${n?this.switchOn(n):this.choice(s.phones)} ${this.trouble()}`)}switchOn({name:e,entity_id:o}){let{api:s,locale:n}=this.app,a=()=>s.automation("turn_on",{entity_id:o});return c`<p>${n.t("offer.off",{name:e})}</p>
      ${this.press(n.t("offer.switch_on"),a)}`}choice(e){let{api:o,locale:s}=this.app,{t:n}=s,a=e.find(d=>d.id===this.chosenId)??e.find(d=>d.user_id===o.userId)??e[0];if(!a)return c`<p>${n("offer.no_phone")}</p>
        <p><a href="/config/blueprint/dashboard">${n("offer.blueprints")}</a></p>`;let i=({target:d})=>this.chosenId=d.value,l=d=>e.some(h=>h!==d&&h.name===d.name);return c`<p>${n("offer.text")}</p>
      <div class="buttons">
        <select aria-label=${n("offer.phone")} @change=${i}>
          ${e.map(d=>c`<option value=${d.id} .selected=${d===a}>
                ${A(d.name,l(d)&&d.model)}
              </option>`)}
        </select>
        ${this.press(n("offer.make"),()=>this.make(a))}
      </div>`}trouble(){let{result:e}=this;return!e||"made"in e?p:"error"in e?c`<p role="alert">${e.error}</p>`:c`<p role="alert">${this.app.locale.t("offer.yaml")}</p>
      <pre tabindex="0">${e.yaml}</pre>`}success({item_id:e},{name:o}){let{t:s}=this.app.locale,n=`/config/automation/edit/${encodeURIComponent(e??"")}`,a=c`<p role="status">${s("offer.made",{name:o})}</p>
      <p><a href=${n}>${s("offer.edit")}</a></p>`,i=W("close",s("dismiss"),()=>this.result=void 0);return _("success",a,i)}press(e,o){let s=async()=>{this.result=void 0;try{await o()}catch(n){this.result={error:await this.app.api.explain(n)}}await this.found.refresh()};return this.action(e,s,"loud")}ask(){return this.app.api.ask("alerts",{})}async make(e){let{api:o,locale:s}=this.app,{alerts:n,free_id:a}=await this.ask();if(n.length)return;let i=s.t("offer.alias"),l={alias:i,use_blueprint:{path:is,input:{phones:[e.id]}}},d=await this.save(a,l);d&&await o.automation("trigger",{entity_id:d.entity_id}),this.result=d?{made:d,phone:e}:{yaml:Js(a,i,e)}}async save(e,o){let{api:s}=this.app;if(!await s.editAutomation("POST",e,o))return;await s.automation("reload",{id:e});let n=(await this.ask()).alerts.find(a=>a.item_id===e);return n||await s.editAutomation("DELETE",e),n}};k([S()],De.prototype,"chosenId",2),k([S()],De.prototype,"result",2);$("run-once-alert-offer",De);var N=20,Xs=250,ls;function ye({route:r},t){function e({target:o}){clearTimeout(ls),ls=setTimeout(()=>{o.isConnected&&Ce(Pe(),{q:o.value})},Xs)}return c`<label class="search">
    ${R("magnify")}
    <input
      type="search"
      maxlength="255"
      aria-label=${t}
      placeholder=${t}
      .value=${r.params.q??""}
      @input=${e}
    />
  </label>`}function ve({route:r},t,e,o){let s=r.params[t]??"",a=o.some(([l])=>l===s)?o:[...o,[s,s]];return c`<select aria-label=${e} @change=${({target:l})=>Ce(r,{[t]:l.value})}>
    ${a.map(([l,d])=>c`<option value=${l} .selected=${l===s}>${d}</option>`)}
  </select>`}function ht(r,t){let{t:e,compare:o}=r.locale,s=t.map(n=>[n.scope,n.title]);return s.sort(([,n],[,a])=>o(n,a)),ve(r,"scope",e("automation"),[["",e("scope.all")],...s])}function It({route:r},t,e){function o({target:s}){s.validity.valid&&Ce(r,{[t]:s.value})}return c`<label class="inline date">
    <small>${e}</small>
    <input
      type="date"
      min="2000-01-01"
      max="2999-12-31"
      .value=${r.params[t]??""}
      @change=${o}
    />
  </label>`}function cs(r,t){return r>1?{page:String(r),as_of:t?.toString()}:{}}function V({route:r,locale:t},e,o,s=N){let n=M(r,s);if(e<=s&&!n)return p;let[a,i]=[n/s+1,Math.max(Math.ceil(e/s),1)];a>i&&queueMicrotask(()=>Ce(r,cs(i,o)));let l=(f,m,y)=>{let g=C(r.tab,{...r.params,page:"",as_of:"",...cs(y,o)}),v=y===a||y<1||y>i;return c`<a
      class="round"
      role="link"
      tabindex="0"
      href=${Re(v?void 0:g)}
      aria-disabled=${v}
      aria-label=${m}
      title=${m}
      >${R(f)}</a
    >`},{t:d}=t,[h,u]=[Math.min(n+1,e),Math.min(n+s,e)];return c`<div class="pager">
    <small>${d("page.range",{from:h,to:u,total:e})}</small>
    ${l("page-first",d("page.first"),1)} ${l("chevron-left",d("page.previous"),a-1)}
    ${l("chevron-right",d("page.next"),a+1)} ${l("page-last",d("page.last"),i)}
  </div>`}var Mt=50,Ut=class extends b{constructor(){super(...arguments);this.automations=new x(this,()=>this.app.api.ask("automations",{}),{again:()=>30});this.diagnosis=new x(this,()=>this.app.api.ask("diagnose",{language:this.app.locale.language}),{costly:!0});this.switches=new fe(this,()=>this.automations.refresh())}content(){return c`<run-once-alert-offer .app=${this.app}></run-once-alert-offer>
      ${this.loaded(this.automations,({items:e,days:o})=>this.list(e,o))}`}list(e,o){let{locale:s,route:n}=this.app,{t:a,compare:i}=s;if(!e.length)return T("robot-outline",a("automations.none"),a("automations.create"));let l=this.onTop??=new Set(e.filter(at).map(g=>g.entity_id)),d=g=>+!l.has(g.entity_id),h=(n.params.q??"").trim().toLowerCase(),u=e.filter(g=>`${g.title} ${g.entity_id}`.toLowerCase().includes(h)).sort((g,v)=>d(g)-d(v)||i(g.title,v.title)),f=M(n,Mt),m=c`<p class="about">${a("start.title")}</p>
      <p>${a("start.text")}</p>`,y=L(u.slice(f,f+Mt),g=>g.entity_id,g=>this.row(g,o));return c`
      ${l.size?p:_("info",m)}
      <div class="filters">${ye(this.app,a("search.name"))}</div>
      ${u.length?c`<ul class="box">
              ${this.selectAll(u)} ${y}
            </ul>`:T("filter-outline",a("no_match"))}
      ${V(this.app,u.length,void 0,Mt)}
    `}selectAll(e){let{locale:o}=this.app,{t:s}=o,n=e.filter(h=>!je(o,h));if(n.length<2)return p;let a=n.every(h=>this.switches.isOn(h)),i=n.filter(h=>this.switches.isOn(h)===a),l=a?"all.off":"all.on",d=async()=>{await this.confirm({title:s(`${l}.title`,{count:i.length}),about:K(i.map(u=>u.title).join(", "),200),text:s(`${l}.text`),yes:s(`${l}.yes`),danger:a})&&await this.switches.turn(i,!a)};return c`<li class="with-switch">
      <div class="row">${E(s("all.select"),s("all.count",{count:n.length}))}</div>
      ${Je(s("all.select"),a,()=>{d()})}
    </li>`}row(e,o){let{locale:s,status:n}=this.app,{t:a}=s,{entity_id:i,title:l,scope:d,counts:h,claims:u,obstacle:f}=e,m=Object.keys(h).length>0,y=n.scopes?.find(H=>H.scope===d)?.letters??0,v=(this.diagnosis.value?.findings??[]).find(H=>H.entity_id===i&&!H.stopped),w=at(e)||m?Oe(s,e):void 0,D=E(l,B(i)==="script"&&a("script"),w,!u&&je(s,e));return c`<li class="with-switch">
      <a class="row wrapping" href=${J("automations",i)}>
        ${D}
        ${f&&O(a(`cannot_run.${f}`),at(e)?"warning":"neutral")}
        ${v?O(v.title,"warning"):p}
        ${y?O(a("letters.count",{count:y}),"error"):p}
        ${m?nt(s,e,o):p}
      </a>
      ${this.switches.view(e)}
    </li>`}};$("run-once-automations",Ut);var er={closed:["electric-switch-closed","success"],open:["electric-switch","error"],half_open:["electric-switch","warning"],paused:["pause","warning"]};function qt({state:r,paused:t}){return t||r!=="closed"}function ds({t:r,time:t},e){let{title:o,state:s,paused:n,failures:a,next_probe:i}=e,[l,d]=er[n?"paused":s];return[R(l,d),E(o,n&&r("state.paused"),!(n&&s==="closed")&&r(`state.${s}`),a>0&&r("failures",{count:a}),s==="open"&&!n&&i&&r("next_probe",{time:t(i)}))]}var Ht=class extends b{content(){let{status:t,locale:e,route:o}=this.app,{t:s,compare:n}=e;if(!t.breakers.length)return T("electric-switch-closed",s("breakers.none"),s("breakers.none.hint"));let a=t.breakers.toSorted((l,d)=>Number(qt(d))-Number(qt(l))||n(l.title,d.title)),i=M(o,N);return c`
      <ul class="box">
        ${L(a.slice(i,i+N),l=>l.name,l=>this.row(l))}
      </ul>
      ${V(this.app,a.length)}
    `}row(t){let{api:e,locale:o}=this.app,{t:s}=o,{name:n,title:a,state:i,paused:l,failures:d}=t,h=(m,y)=>this.action(m,y,"",`${m}: ${a}`),u=()=>e.resetBreaker(n),f=()=>e.ask("pause",{breaker:n,paused:!l});return c`<li class="row wrapping">
      ${ds(o,t)}
      <div class="buttons">
        ${i!=="closed"||d>0?h(s("reset"),u):p}
        ${h(s(l?"resume":"pause"),f)}
      </div>
    </li>`}};$("run-once-breakers",Ht);var tr=["done","running","waiting",...Xe,"cancelled","discarded","resolved","replaced","switched_off","timed_out","released"],zt=class extends b{constructor(){super(...arguments);this.history=new x(this,()=>this.load(),{again:()=>this.app.route.params.q?30:5});this.scopes=new x(this,()=>this.app.api.ask("history/scopes",{}),{costly:!0})}load(){let{api:e,route:o}=this.app,{scope:s,outcome:n,since:a,until:i,q:l,as_of:d}=o.params,h=o.params.duplicates?!0:void 0,u={scope:s,outcome:n,since:a,until:i,search:l,duplicates:h},f={offset:M(o,N),limit:N};return e.ask("history",{...u,...f,as_of:Number(d)||void 0})}content(){let{app:e}=this,{t:o,word:s}=e.locale,n=tr.map(i=>[i,s("outcome",i)]),a=[["",o("duplicates.any")],["yes",o("duplicates.only")]];return c`
      <div class="filters">
        ${ye(e,o("search.key"))} ${ht(e,this.scopes.value?.items??[])}
        ${ve(e,"outcome",o("outcome"),[["",o("outcome.all")],...n])}
      </div>
      <div class="filters">
        ${It(e,"since",o("history.since"))}
        ${It(e,"until",o("history.until"))}
        ${ve(e,"duplicates",o("duplicates"),a)}
      </div>
      ${this.loaded(this.history,i=>this.list(i))}
    `}list({items:e,names:o,total:s,as_of:n}){let{app:a}=this,{t:i}=a.locale,l=Object.keys(a.route.params).length>0;return!s&&!l?T("history",i("history.none"),i("history.none.hint")):s?c`
      <ul class="box">
        ${L(e,d=>d.id,d=>Rt(a,d,o))}
      </ul>
      ${V(a,s,n)}
    `:T("filter-outline",i("no_match"),i("history.limits"))}};$("run-once-history",zt);var be=class{constructor(t){this.page=t;this.reports=[]}get awaited(){return this.reports.some(t=>Ie(t)&&!t.progress?.setback)}async replay(t){this.start(t,"replay",await this.sendReplay(t.ids,!1),!0)}async replayDespiteDoubt(t){let e=await this.sendReplay(t.ids,!1);e.skipped.in_doubt&&(e=await this.sendReplay(e.skipped.in_doubt,!0)),this.start(t,"replay",e,!0)}async force(t){let e=await this.sendReplay(t.ids,!0);this.withdraw(t.ids),this.add(t,"replay",e,!0)}async resolve(t,e=!1,o=!1){let s=await this.page.app.api.ask("letters/resolve",{ids:t.ids,resume:e});this.start(t,"resolve",{...s,isCut:o},e)}async discard(t){let e=await this.page.app.api.ask("letters/discard",{ids:t.ids});this.start(t,"discard",e,!1)}dismiss(t){this.reports=this.reports.filter(e=>e!==t),this.page.requestUpdate()}sendReplay(t,e){return this.page.app.api.ask("letters/replay",{ids:t,force:e})}withdraw(t){let e=new Set(t),o=s=>s.filter(n=>!e.has(n));for(let s of this.reports){let n=Object.entries(s.skipped).map(([a,i])=>[a,o(i)]);s.skipped=Object.fromEntries(n.filter(([,a])=>a.length)),s.progress&&ps(s.progress,e)}this.reports=this.reports.filter(or)}start(t,e,o,s){this.reports=this.reports.filter(Ie),this.add(t,e,o,s)}add({name:t},e,o,s){let n={name:t,action:e,...o};this.reports=[n,...this.reports],s&&o.done.length&&(n.progress={pending:o.done,setback:null,closed:{},failed:[]},this.follow(n,n.progress)),this.page.requestUpdate()}async follow(t,e){for(;this.page.isConnected&&this.reports.includes(t);){let o=!e.pending.length,n=(o?e.failed.flatMap(l=>l.ids):e.pending).slice(0,200);if(!n.length)return;let a=await this.page.app.api.ask("letters/progress",{ids:n,since:t.at}).catch(()=>{});a&&this.reports.includes(t)&&(ps(e,new Set(n)),sr(e,a),e.pending=[...e.pending.slice(n.length),...a.pending],this.page.requestUpdate());let i=o?3e3:700;(o||a?.pending.length!==0)&&await new Promise(l=>setTimeout(l,i))}}};function Ie(r){return!!r.progress?.pending.length}function ps(r,t){r.failed=r.failed.map(e=>({...e,ids:e.ids.filter(o=>!t.has(o))})).filter(e=>e.ids.length)}function or({done:r,skipped:t,progress:e}){let o=e?[e.pending,e.failed,e.closed]:[r];return[t,...o].some(s=>Object.keys(s).length>0)}function sr(r,t){r.setback=t.setback??r.setback;for(let[e,o]of Object.entries(t.closed))r.closed[e]=(r.closed[e]??0)+o;for(let e of t.failed){let o=r.failed.find(s=>s.reason===e.reason&&s.obstacle===e.obstacle);o?o.ids=[...o.ids,...e.ids]:r.failed.push(e)}}var rr=["in_doubt","replaced","done_since","pair","touched","conditions"];function nr({reason:r,obstacle:t}){return r==="in_doubt"?r:t==="conditions"?t:void 0}function Ft(r,t,e,o){let{t:s}=r.app.locale,n=async()=>{await r.confirm({title:s("confirm.force",{count:e.ids.length}),about:e.name,text:s("explain.force"),warning:s(`force.${o}`),yes:s("force"),danger:!0})&&await t.force(e)};return r.action(s("force"),n,"filled danger")}function mt(r,t){return c`<div class="reports" role="status" tabindex="-1">
    ${L(t.reports,e=>e,e=>ar(r,t,e))}
  </div>`}function ar(r,t,e){let{locale:o}=r.app,{t:s,word:n}=o,{name:a,action:i,done:l,progress:d}=e,h=(y,g,v)=>c`<p>${y}</p>
      ${v&&Ft(r,t,{name:a,ids:g},v)}`,u=Object.entries(e.skipped).map(([y,g])=>{let v={pair:e.calls,touched:e.touches}[y]?.join("; ")??"",w=`${s(`skipped.${i}`,{count:g.length})} ${n("why",y)} ${v}`,D=rr.find(te=>te===y),H=c`<p><a href=${C("breakers")}>${s("open.breakers")}</a></p>`;return[h(w,g,D),y==="breaker"?H:p]}),f=(d?.failed??[]).map(y=>{let g=s("replay.failed",{count:y.ids.length,error:le(o,y)});return h(g,y.ids,Ie(e)?void 0:nr(y))}),m=i!=="replay"&&!d&&l.length?c`<p>
          ${s(`done.${i}`,{count:l.length})}
          ${e.isCut?s("rest.skipped"):p}
        </p>`:p;return _(lr(e),c`<p class="about">${a}</p>
      ${m} ${d&&ir(r,d,l.length)} ${f} ${u}`,W("close",s("dismiss"),()=>t.dismiss(e)))}function ir(r,{pending:t,setback:e,closed:o},s){let{locale:n}=r.app,{t:a}=n,i=s-t.length,{done:l=0,goes_on:d=0,resolved:h=0,...u}=o,f=Object.values(u).reduce((y,g)=>y+g,0),m=a("replay.running",{count:s,ended:i});return[t.length?c`<p>${m}</p>
          <progress aria-label=${m} max=${s} value=${i}></progress>`:p,t.length&&e?c`<p>${a("replay.setback",{error:le(n,e)})}</p>`:p,l?c`<p>${a("replay.done",{count:l})}</p>`:p,d?c`<p>${a("replay.goes_on",{count:d})}</p>`:p,h?c`<p>${a("done.resolve",{count:h})}</p>`:p,f?c`<p>${a("replay.closed",{count:f})}</p>`:p]}function lr(r){return r.progress?.failed.length?"error":r.isCut||Object.keys(r.skipped).length?"warning":Ie(r)?r.progress?.setback?"warning":"info":"success"}function us(r,t,e,o){let{locale:s}=r.app,{t:n,word:a,number:i}=s,l={name:o,ids:[e.id]};if(e.answered)return c`<section class="box padded"><p>${n("letter.answered")}</p></section>`;let d=e.reason==="in_doubt",h=d?cr:dr,u=c`<pre tabindex="0" role="group" aria-label=${n("payload")}>
${e.payload}</pre>`;return c`<section class="box padded" aria-label=${n("letter")}>
    <div class="head">
      <h2>${n(d?"doubt.question":"letter")}</h2>
      ${e.urgent?O(n("urgent"),"error"):p}
    </div>
    <p>${a("meaning",e.reason)} ${e.retrying?n("retrying.hint"):p}</p>
    ${tt([[n("devices"),r.app.api.namesOf(e.devices)],[n("step"),e.step&&et(s,e.step)],[n(e.first_error?"latest_error":"error"),le(s,e)],[n("reply"),e.reply],[n("first_error"),e.first_error],[n("repeats"),e.repeats.join("; ")||null],[n("attempts"),i(e.attempts)],[n("instance"),e.instance]])}
    ${e.payload?u:p}
    ${e.payload_cut?c`<p class="hint">${n("payload.cut")}</p>`:p}
    ${e.replayable?p:c`<p class="hint">${n("why.not_replayable")}</p>`}
    ${t.awaited?p:h(r,t,e,l)}
  </section>`}async function Bt(r,t,e){let{api:o,locale:s}=r.app,{t:n}=s,{count:a,steps:i}=await o.ask("letters/rest",{ids:e.ids}),l={title:n("confirm.resolve",{count:e.ids.length}),about:e.name},d={text:n("explain.resolve"),yes:n("resolve")},h={text:n("explain.resolve.rest"),warning:`${n("rest.left",{count:a})} ${i.join("; ")}`,other:n("rest.skip"),yes:n("rest.go_on")},u=await Le(r.renderRoot,s,{...l,...a?h:d});u&&await t.resolve(e,a>0&&u==="yes",u==="other")}function cr(r,t,e,o){let{t:s}=r.app.locale,n=(h,u,f,m)=>c`<div>${r.action(h,f,m)} <small>${u}</small></div>`,a=e.has_rest&&e.replayable,i=s(a?"doubt.happened.resume":"doubt.happened.effect"),l=s(e.resumes?"doubt.not.effect":"doubt.not.restart"),d=()=>t.replayDespiteDoubt(o);return c`<div class="choices">
    ${n(s("doubt.happened"),i,()=>t.resolve(o,a),"filled")}
    ${e.replayable?n(s("doubt.not"),l,d,"filled"):p}
    ${n(s("doubt.forget"),s("explain.discard"),()=>t.discard(o),"filled danger")}
  </div>`}function dr(r,t,e,o){let{t:s}=r.app.locale,n=async()=>{await r.confirm({title:s("confirm.discard",{count:1}),about:o.name,text:s("explain.discard"),yes:s("discard"),danger:!0})&&await t.discard(o)},a=r.action(s("replay"),()=>t.replay(o),"loud"),i=e.obstacle==="conditions"&&!t.reports.length;return c`<div class="buttons">
    ${e.replayable?a:p}
    ${e.replayable&&i?Ft(r,t,o,"conditions"):p}
    ${r.action(s("resolve"),()=>Bt(r,t,o))}
    ${r.action(s("discard"),n,"danger")}
  </div>`}var Wt=class extends b{constructor(){super(...arguments);this.settling=new be(this);this.groups=new x(this,()=>this.load())}async load(){let{api:e,route:o}=this.app,{scope:s,reason:n,q:a,as_of:i}=o.params,l={scope:s,reason:n,search:a,as_of:Number(i)||void 0,offset:M(o,N),limit:N};if(!s||!n)return{...await e.ask("letters/groups",l),search:a};let d=await e.ask("letters",l),h=d.items[0]?.title;return{...d,search:a,items:h?[{...d,scope:s,reason:n,title:h}]:[]}}content(){let{app:e}=this,{t:o}=e.locale,s=Xe.map(a=>[a,o(`outcome.${a}`)]),n=c`<div class="filters">
      ${ye(e,o("search.key"))} ${ht(e,e.status.scopes??[])}
      ${ve(e,"reason",o("reason"),[["",o("reason.all")],...s])}
    </div>`;return c`
      ${e.status.letters?n:p} ${mt(this,this.settling)}
      ${this.loaded(this.groups,a=>this.list(a))}
    `}list(e){let{t:o}=this.app.locale;return e.total?c`
      ${L(e.items,s=>`${s.reason}/${s.scope}`,s=>this.group(s,e))}
      ${V(this.app,e.total,e.as_of)}
    `:this.app.status.letters?T("filter-outline",o("no_match")):T("check-circle-outline",o("letters.none"),o("letters.none.hint"))}group(e,o){let{locale:s,route:n}=this.app,{t:a,word:i}=s,{scope:l,reason:d,title:h,total:u,items:f}=e,m=C("letters",{scope:l,reason:d,q:o.search}),y=u>f.length&&!(n.params.scope&&n.params.reason),g=(v,w="")=>this.action(a(`all.${v}`),()=>this.settle(v,e,o),w);return c`<section class="box" aria-label=${A(h,i("outcome",d))}>
      <div class="head">
        <h2>${E(h,a("letters.count",{count:u}))}</h2>
        ${me(s,d)}
      </div>
      <ul>
        ${L(f,v=>v.id,v=>this.row(v))}
      </ul>
      ${u>1?c`<div class="buttons foot">
              ${y?c`<a href=${m}>${a("letters.show_all",{count:u})}</a>`:p}
              ${g("replay","filled")} ${g("resolve")} ${g("discard","danger")}
            </div>`:p}
    </section>`}row(e){let{locale:o}=this.app,{t:s,time:n}=o,[a,i]=[ue(e.key),n(e.created_at)],l=this.app.api.namesOf(e.devices)||a;return c`<li>
      <a class="row" href=${J("letters",e.id)}>
        ${E(l??i,l&&i,a!==l&&a,le(o,e))}
        ${e.urgent?O(s("urgent"),"error"):p}
        ${e.retrying?O(s("retrying"),"info"):p} ${R("chevron-right")}
      </a>
    </li>`}async settle(e,o,{search:s,as_of:n}){let{api:a,locale:i}=this.app,{t:l,word:d}=i,{scope:h,reason:u,title:f}=o,{ids:m}=await a.ask("letters/select",{scope:h,reason:u,search:s,as_of:n});if(!m.length)return;let y=A(f,d("outcome",u),s&&`“${s}”`);if(e==="resolve")return Bt(this,this.settling,{name:y,ids:m});let g=e==="replay"&&u==="in_doubt";await this.confirm({title:l(`confirm.${e}`,{count:m.length}),about:y,text:l(`explain.${e}`),warning:g?l("warn.in_doubt"):void 0,yes:l(e),danger:e==="discard"})&&await this.settling[e]({name:y,ids:m})}};$("run-once-letters",Wt);var we=class{constructor(t,e){this.page=t;this.refresh=e}button(t,e=!1){let{t:o,time:s}=this.page.app.locale;if(!t.can_cancel)return O(o("cancel.cannot"),"neutral");let n=A(t.title,s(t.at)),a=()=>this.cancel(t,n,e?t.entity_id:null);return this.page.action(o("cancel"),a,"filled danger",o("cancel.name",{name:n}))}report(t=p){return c`<div class="reports" aria-live="polite" tabindex="-1">
      ${this.result()}${t}
    </div>`}result(){if(!this.last)return p;let{api:t,locale:e}=this.page.app,{t:o}=e,{name:s,cancelled:n,finishing:a,not_put_back:i}=this.last,l=t.namesOf(i),d=[n>0&&o("cancel.done",{count:n}),a>0&&o("cancel.finishing",{count:a}),!n&&!a&&o("cancel.nothing"),l&&o("cancel.stays",{devices:l})],h=()=>{this.last=void 0,this.page.requestUpdate()};return _(l?"warning":"success",c`<p class="about">${s}</p>
        <p>${d.filter(Boolean).join(" ")}</p>`,W("close",o("dismiss"),h))}async cancel(t,e,o){let{api:s,locale:n}=this.page.app,{t:a}=n,i=t.finishes?"":s.namesOf(t.not_put_back),l=t.has_letter?` ${a("cancel.explain.letter")}`:"",d=await Le(this.page.renderRoot,n,{title:a("cancel.question"),about:e,text:t.finishes?a("cancel.explain.finishes"):a("cancel.explain")+l,warning:i&&a("cancel.stays",{devices:i}),no:a("cancel.keep"),other:o?a("cancel.all"):void 0,yes:a("cancel.one"),danger:!0});if(!d)return;let h=d==="other"&&o,u=await s.cancel(h?{entity_id:o}:{id:t.id});this.last={...u,name:h?t.title:e},await this.refresh()}};var ft=class extends b{constructor(){super(...arguments);this.hasKey=!1;this.isFreed=!1;this.steering=new x(this,()=>this.app.api.ask("operation/steering",this.subject),{again:({waiting:e})=>e?2:void 0});this.cancelling=new we(this,()=>this.steering.refresh())}static{this.styles=[...b.styles,j`
      :host {
        display: contents;
      }
    `]}get subject(){return{operation:this.app.route.id??""}}content(){let{t:e}=this.app.locale,{waiting:o}=this.steering.value??{},s=o&&c`<div class="buttons">${this.cancelling.button(o)}</div>`,n=this.isFreed?_("success",e("held.freed")):p;return[s,this.isFreed?p:this.held(),this.cancelling.report(n)]}held(){let{t:e,time:o}=this.app.locale,{key:s,cooldown:n}=this.steering.value??{},a=s?.until?e("held.key",{time:o(s.until)}):e("held.key.forever"),i=[s&&this.hasKey&&a,n&&e("held.cooldown",{time:o(n.until)})].filter(Boolean);if(!i.length)return p;let l=async()=>{await this.app.api.ask("operation/free",this.subject),this.isFreed=!0};return c`<section class="box padded">
      <p>${i.join(" ")}</p>
      <div class="buttons">${this.action(e("held.free"),l,"filled")}</div>
    </section>`}};k([S()],ft.prototype,"isFreed",2);$("run-once-steering",ft);function hs(r,t){return c`<run-once-steering .app=${r} .hasKey=${!!t}></run-once-steering>`}var xe=r=>r?c`<small>${r}</small>`:p;function ms(r,t,{letter:e,duplicates:o,names:s={}},n){let{locale:a}=r,{t:i}=a,{steps:l,trigger:d,waiting:h,last_duplicate:u}=t,f=o.map(w=>hr(r,w,s));u&&!o.some(w=>w.at===u.at)&&f.push(fs(r,u,s));let m=[...l.map(w=>{let D=[Jo(r,w,n),Ct(w.targets,s)];return pr(a,w,D.filter(Boolean).join(": "),t.attempts>1)}),...h?[]:[ur(a,t,e)],...f].sort((w,D)=>Date.parse(w.at)-Date.parse(D.at)),y=d?ge(r,d,s):i("arrived"),g=[{at:t.at,tone:"neutral",text:y,details:xe(d&&i("started"))},...m],v=t.duplicates-f.length;if(v>0&&g.push({tone:"neutral",text:i("duplicates.more",{count:v})}),h){let[w,D]=ct(r,h,s);g.push({tone:"info",text:w,details:xe(D)})}return c`<ol class="timeline">
    ${g.map(({at:w,tone:D,text:H,details:te})=>c`<li class=${D}>
          <span>${H}</span>
          ${w?c`<time datetime=${w}>${a.exactTime(w)}</time>`:p} ${te}
        </li>`)}
  </ol>`}function pr(r,t,e,o){let{t:s,word:n}=r,a=o&&s("attempt.number",{number:t.attempt});return{at:t.at,tone:he(t.result),text:e,details:xe(A(a,n("result",t.result),t.error,et(r,t)))}}function ur({word:r},t,e){let{updated_at:o,error:s,steps:n}=t,a=e?.resolution==="resolved"?e.resolution:t.outcome,i=!s||n.some(l=>l.error?.startsWith(s));return{at:o,tone:he(a),text:r("outcome",a),details:xe(!i&&s)}}function fs(r,t,e){let{at:o,trigger:s,why:n,until:a=null}=t,{t:i}=r.locale,l=s&&ge(r,s,e);return{at:o,tone:"neutral",text:l?i("duplicate.named",{event:l}):i("duplicate.stopped"),details:xe(n&&lt(r,{why:n,until:a}))}}function hr(r,t,e){let{locale:o}=r,{winner:s,refused:n,same_data:a,why:i="same_key"}=t,l=fs(r,{...t,at:n.at},e),{t:d,exactTime:h}=o,u=ot(o,[d("duplicate.first"),d("duplicate.this")],[s,n],[[d("time"),m=>m.at&&h(m.at)],[d("trigger"),m=>m.trigger],[d("trigger_id"),m=>m.trigger_id],[d("context"),m=>m.context_id],[d("digest"),m=>m.data_digest],[d("instance"),m=>m.instance]]),f=i==="same_key"&&n.data_digest&&!a;return{...l,details:c`${l.details} ${xe(!!f&&d("duplicate.different"))}
      <details>
        <summary>${d("compare")}</summary>
        ${u}
      </details>`}}var mr=100,Kt=class extends b{constructor(){super(...arguments);this.settling=new be(this);this.story=new x(this,()=>this.load(),{again:({operation:e})=>e?.waiting?1:10});this.actionNames=new x(this,()=>this.app.api.actionNames(),{costly:!0})}async load(){let{api:e,route:o}=this.app,s=await e.ask("operation",{operation:o.id??""}),n=(s.operation??s.letter)?.origin;return{...s,hasTrace:!!n&&await e.hasTrace(n)}}content(){return this.loaded(this.story,e=>this.show(e))}show(e){let{locale:o}=this.app,{t:s,word:n,time:a}=o,{operation:i,letter:l}=e,d=i??l;if(!d)return T("history",s("operation.gone"),s("history.limits"));let{title:h,scope:u,origin:f}=d,m=i?dt(i):ue(d.key),y=i?.at??l?.created_at??"",g=i?.outcome??l?.resolution??l?.reason??"",v=A(h,m&&K(m,mr),a(y));return c`
      <section class="box padded">
        <div class="head">
          <h2>${h}</h2>
          ${me(o,g)}
        </div>
        ${m?tt([[s("key"),m]]):p}
        <p class="links">
          ${f&&e.hasTrace?st(s("open.trace"),f):p}
          ${f&&rt(o,f)}
          <a href=${C("history",{scope:u})}>${s("open.history")}</a>
        </p>
      </section>
      ${l&&!l.resolution?us(this,this.settling,l,v):p}
      ${mt(this,this.settling)} ${hs(this.app,m)}
      <section class="box padded" aria-labelledby="timeline">
        <h2 id="timeline">${s("timeline")}</h2>
        ${i?ms(this.app,i,e,this.actionNames.value):c`<p>${n("outcome",g)}</p>
                <p class="hint">${s("timeline.none")}</p>`}
      </section>
    `}};$("run-once-operation",Kt);var Vt=class extends b{constructor(){super(...arguments);this.work=new x(this,()=>this.load(),{again:()=>5});this.cancelling=new we(this,()=>this.work.refresh())}load(){let{api:e,route:o}=this.app;return e.ask("waiting",{offset:M(o,N),limit:N})}content(){return[this.cancelling.report(),this.loaded(this.work,e=>this.list(e))]}list({items:e,total:o}){let{t:s}=this.app.locale;if(!o)return T("timer-sand-empty",s("waiting.none"),s("waiting.none.hint"));let n=a=>e.some(i=>i!==a&&i.entity_id===a.entity_id);return c`
      <ul class="box">
        ${L(e,a=>a.id,a=>this.row(a,n(a)))}
      </ul>
      ${V(this.app,o)}
    `}row(e,o){let{t:s,word:n,time:a}=this.app.locale,i=e.waits_for==="entity"&&this.app.api.namesOf(e.devices),l=[n("waits_for",e.waits_for),i].filter(Boolean).join(": "),d=e.due_at&&!i?s("waiting.due",{time:a(e.due_at)}):s("waiting.since",{time:a(e.at)});return c`<li class="with-button">
      <a class="row" href=${J("history",e.id)}>
        ${E(e.title,l,d,e.error)}
      </a>
      ${this.cancelling.button(e,o)}
    </li>`}};$("run-once-waiting",Vt);var fr=5,gt=class extends b{constructor(){super(...arguments);this.webhooks=new x(this,()=>this.app.api.ask("webhooks",{}),{again:()=>fr})}content(){let{t:e}=this.app.locale;return this.loaded(this.webhooks,({items:o})=>o.length?c`<p class="hint">${e("webhooks.secret")}</p>
        ${o.map((s,n)=>this.box(s,this.titleOf(s,o),n))}`:T("webhook",e("webhooks.none"),e("webhooks.none.hint")))}titleOf({name:e,entity_id:o},s){let n=[...new Set(s.filter(a=>a.name===e).map(a=>a.entity_id))];return n.length>1?`${e} (${String(n.indexOf(o)+1)})`:e}box(e,o,s){let{t:n}=this.app.locale,{item_id:a,forwards_to:i}=e,l=A(!e.enabled&&n(e.valid?"webhook.off":"webhook.invalid"),i&&n("webhook.forwards",{to:K(i,60)}),n(e.local_only?"webhook.local":"webhook.anywhere"),n(e.has_secret?"webhook.signed":"webhook.unsigned")),d=a&&`/config/automation/edit/${encodeURIComponent(a)}`;return c`<section class="box padded" aria-label=${o}>
      <h2>${d?c`<a href=${d}>${o}</a>`:o}</h2>
      <p class="hint">${l}</p>
      ${this.addresses(e,s)} ${this.lastRequests(e)}
    </section>`}addresses({url:e,path:o,cloud_id:s,cloud_url:n,local_only:a},i){let{t:l}=this.app.locale,d=this.address(`own-${i}`,l("address"),e??location.origin+o);if(!s)return e?d:c`${d}
        <p class="hint">${l("webhook.no_url")} ${a?"":l("webhook.no_cloud")}</p>`;let h=async()=>{await this.app.api.createCloudAddress(s),await this.webhooks.refresh()},u=n?this.address(`cloud-${i}`,l("webhook.cloud"),n):c`<p>${this.action(l("webhook.cloud.create"),h,"filled")}</p>`;return c`${u} ${e?d:p}`}address(e,o,s){let{t:n}=this.app.locale,a=n(this.copied===s?"copied":"copy");return c`<div role="group" aria-label=${o}>
      <label class="hint" for=${e}>${o}</label>
      <div class="inline">
        <input id=${e} class="code" readonly .value=${s} />
        ${q(a,()=>this.copy(e),{look:"filled"})}
      </div>
    </div>`}lastRequests({last:{taken_at:e,refused_at:o,refusal:s}}){let{t:n,time:a,word:i}=this.app.locale,l=e?n("webhook.taken",{time:a(e)}):n("webhook.quiet");if(!o||!s)return c`<p class="hint">${l}</p>`;let d=`${n("webhook.refused",{time:a(o)})} ${i("webhook.refusal",s)}`;return e&&new Date(e)>new Date(o)?c`<p class="hint">${l} ${d}</p>`:c`${_("warning",d)} ${e?c`<p class="hint">${l}</p>`:p}`}copy(e){let o=this.renderRoot.querySelector(`#${e}`);o?.select(),document.execCommand("copy")&&(this.copied=o?.value)}};k([S()],gt.prototype,"copied",2);$("run-once-webhooks",gt);var yt=class{constructor(t,e=()=>t.requestUpdate()){this.host=t;this.onChange=e;this.round=0;this.show=t=>{this.value=t,this.onChange()};this.subscribe=()=>{if(!this.connection?.connected)return;let t=this.round,e={resubscribe:!1};this.connection.subscribeMessage(this.show,{type:"run_once/subscribe"},e).then(o=>{t===this.round?this.unsubscribe=o:gs(o)},()=>{t===this.round&&(this.show({problem:"closed"}),this.timer=setTimeout(this.subscribe,3e3))})};this.lost=()=>{this.forget(),this.show({problem:"disconnected"})};t.addController(this)}hostConnected(){this.hostUpdate()}hostUpdate(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.subscribe),this.connection.addEventListener("disconnected",this.lost),this.subscribe())}hostDisconnected(){this.connection?.removeEventListener("ready",this.subscribe),this.connection?.removeEventListener("disconnected",this.lost),this.connection=void 0,gs(this.unsubscribe),this.forget()}forget(){clearTimeout(this.timer),this.unsubscribe=void 0,this.round++}};function gs(r){r?.().catch(()=>{})}var ys=j`
  :host {
    display: flex;
    flex-direction: column;
    height: calc(100dvh - var(--safe-area-inset-top, 0px) - var(--safe-area-inset-bottom, 0px));
    color: var(--primary-text-color);
    --bar: var(--header-height, 56px);
  }
  header, nav { display: flex; height: var(--bar); background: var(--app-header-background-color); }
  header {
    display: grid;
    flex: none;
    grid-template-columns: 1fr auto 1fr;
    padding: 0 12px;
    border-bottom: 1px solid var(--divider-color);
    color: var(--app-header-text-color);
  }
  .title { display: flex; gap: 12px; align-items: center; }
  header .round { color: inherit; }
  h1 { font-size: var(--ha-font-size-xl, 20px); font-weight: normal; white-space: nowrap; }
  nav { height: 100%; }
  nav a {
    position: relative;
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 0 16px;
    color: inherit;
    text-decoration: none;
    white-space: nowrap;
    outline-offset: -2px;
  }
  nav a[aria-current="page"] { box-shadow: inset 0 -2px var(--primary-color); }
  nav a[aria-current="page"] ha-icon { color: var(--primary-color); }
  .tally {
    min-width: 20px;
    padding: 0 6px;
    border-radius: 10px;
    background: var(--error-color);
    color: white;
    font-size: 12px;
    line-height: 20px;
    text-align: center;
  }
  .tally.waiting { background: var(--secondary-text-color); color: var(--card-background-color); }
  main { flex: 1; overflow-y: auto; outline: none !important; }
  .page { max-width: 860px; margin: 0 auto; padding: 16px; }

  @media (max-width: 1240px) {
    :host(:not([narrow])) nav ha-icon { display: none; }
    nav a { padding: 0 8px; }
  }
  @media (max-width: 1040px) {
    :host(:not([narrow])) h1 { position: absolute; clip-path: inset(50%); }
  }
  :host([narrow]) nav {
    position: fixed;
    height: var(--bar);
    inset: auto 0 var(--safe-area-inset-bottom, 0px);
    border-top: 1px solid var(--divider-color);
  }
  :host([narrow]) nav a { flex: 1; flex-direction: column; gap: 0; justify-content: center; }
  :host([narrow]) .name { font-size: 12px; }
  :host([narrow]) .tally { position: absolute; top: 4px; left: calc(50% + 4px); }
  :host([narrow]) main { margin-bottom: var(--bar); }
  :host([narrow]) .page { padding: 8px; }
  @media (max-width: 500px) {
    .name { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
  }
`;var gr={automations:"shield-check-outline",history:"history",waiting:"timer-sand",letters:"email-alert-outline",breakers:"electric-switch",webhooks:"webhook"};function yr(r){let{tab:t,id:e}=r.route;switch(t){case"automations":return e?c`<run-once-automation .app=${r}></run-once-automation>`:c`<run-once-automations .app=${r}></run-once-automations>`;case"history":case"letters":return e?c`<run-once-operation .app=${r}></run-once-operation>`:t==="history"?c`<run-once-history .app=${r}></run-once-history>`:c`<run-once-letters .app=${r}></run-once-letters>`;case"waiting":return c`<run-once-waiting .app=${r}></run-once-waiting>`;case"breakers":return c`<run-once-breakers .app=${r}></run-once-breakers>`;case"webhooks":return c`<run-once-webhooks .app=${r}></run-once-webhooks>`}}var ee=class extends z{constructor(){super(...arguments);this.narrow=!1;this.place=Pe();this.hasWebhooks=!1;this.status=new yt(this);this.address=location.href;this.scrollRestored=!1;this.followAddress=()=>{!vo()||this.address===location.href||(this.address=location.href,this.place=Pe(),this.scrollRestored=!1)}}static{this.styles=[it,ys]}connectedCallback(){super.connectedCallback(),this.followAddress(),window.addEventListener("location-changed",this.followAddress),window.addEventListener("popstate",this.followAddress)}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("location-changed",this.followAddress),window.removeEventListener("popstate",this.followAddress)}restoreScroll(){this.scrollRestored||(this.scrollRestored=!0,this.main?.scrollTo(0,history.state?.runOnceScroll??0))}saveScroll(){let e={...history.state,runOnceScroll:this.main?.scrollTop};history.replaceState(e,"")}willUpdate(e){if(e.has("hass")&&this.hass){let o=Fo(this.hass);this.user={locale:o,api:new Ze(this.hass,o)}}(e.has("hass")||e.has("place"))&&this.lookForWebhooks()}async lookForWebhooks(){let e=await this.user?.api.ask("webhooks",{}).catch(()=>{});e&&(this.hasWebhooks=e.items.length>0)}isShown(e){let o=this.status.value;return e===this.place.tab?!0:e==="breakers"?o?.problem===null&&o.breakers.length>0:e!=="webhooks"||this.hasWebhooks}updated(e){e.get("place")&&document.activeElement===document.body&&this.main?.focus()}render(){if(!this.user)return p;let{t:e}=this.user.locale;return c`
      <header>
        <div class="title">
          ${this.place.id?this.backButton(e("back")):this.menuButton()}
          <h1>${this.narrow?e(this.place.tab):"Run Once"}</h1>
        </div>
        <nav>
          ${St.filter(o=>this.isShown(o)).map(o=>this.tabLink(o,e(o)))}
        </nav>
      </header>
      <main tabindex="-1" @click=${this.saveScroll} @page-loaded=${this.restoreScroll}>
        <div class="page">${this.page(this.user)}</div>
      </main>
    `}page(e){let o=this.status.value;if(!o)return p;if(o.problem!==null)return Bo(e.locale,o.problem,!0);let s=this.place;return yo(`${s.tab}/${s.id??""}`,yr({...e,status:o,route:s}))}menuButton(){return c`<ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>`}backButton(e){let{from:o}=history.state??{};return o?W("arrow-left",e,()=>history.back()):c`<a class="round" href=${C(this.place.tab)} aria-label=${e}>
      ${R("arrow-left")}
    </a>`}tabLink(e,o){let s=this.status.value,a=(e==="letters"||e==="waiting")&&s?.problem===null?s[e]:0;return c`<a
      href=${C(e)}
      title=${o}
      aria-current=${e===this.place.tab?"page":"false"}
    >
      ${R(gr[e])} <span class="name">${o}</span>
      ${a?c`<span class="tally ${e}">${a>99?"99+":a}</span>`:p}
    </a>`}};k([I({attribute:!1,hasChanged:(e,o)=>xo(o,e)})],ee.prototype,"hass",2),k([I({type:Boolean,reflect:!0})],ee.prototype,"narrow",2),k([S()],ee.prototype,"place",2),k([S()],ee.prototype,"hasWebhooks",2),k([uo("main")],ee.prototype,"main",2);$("run-once-panel",ee);
